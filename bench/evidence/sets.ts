// The labelled sets on which reading is fitted and measured.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Row {
  readonly claim: string;
  /** Absent where the claim is checked against the encyclopedia's pages. */
  readonly evidence?: string;
  readonly stated: boolean;
  /** Null where the set does not say. */
  readonly contradicted: boolean | null;
  /** The encyclopedia's deciding sentences. */
  readonly gold?: readonly string[];
  /** A `silent` row of Check-COVID with the claim and abstract of another row, which has another label. */
  readonly isTwin?: boolean;
  /** Rows that were written from one text are all fitted on, or all held out. */
  readonly isHeldOut: boolean;
}

export const SETS = [
  'fever-symmetric',
  'check-covid',
  'wice',
  'summedits',
  'encyclopedia',
  'silent',
] as const;
export type SetName = (typeof SETS)[number];

export const load = (folder: string, file: string) =>
  readFileSync(join(folder, file), 'utf8')
    .trim()
    .split('\n')
    .map((line, index) => ({ ...JSON.parse(line), isHeldOut: index % 2 === 1 }));

export function rowsOf(folder: string, set: SetName): Row[] {
  switch (set) {
    case 'fever-symmetric':
      return load(folder, 'pairs/fever-symmetric.jsonl').map((row) => ({
        ...row,
        ...trueOrFalse(row.label),
      }));
    case 'encyclopedia':
      return load(folder, 'encyclopedia/claims.jsonl').map((row) => ({ ...row, ...trueOrFalse(row.label) }));
    case 'silent':
      return silentRows(folder);
    case 'wice':
      return load(folder, 'sources/wice.jsonl').map((row) => ({
        ...row,
        evidence: row.page.join('\n'),
        stated: row.label === 'supported',
        // Its claims are Wikipedia's sentences, which the cited page hardly ever contradicts.
        contradicted: false,
      }));
    case 'check-covid': {
      const rows = load(folder, 'sources/check-covid.jsonl');
      const decided = new Set(
        rows.flatMap((row) => (row.label === 'silent' ? [] : row.claim + row.abstract)),
      );
      return rows.map((row) => ({
        ...row,
        evidence: row.abstract,
        stated: row.label === 'supported',
        contradicted: row.label === 'refuted',
        isTwin: row.label === 'silent' && decided.has(row.claim + row.abstract),
      }));
    }
    case 'summedits':
      return load(folder, 'documents/summedits.jsonl').flatMap(({ source, summaries, isHeldOut }) =>
        summaries.map(({ text, label }: { text: string; label: boolean }) => ({
          claim: text,
          evidence: source,
          stated: label,
          contradicted: !label,
          isHeldOut,
        })),
      );
  }
}

const trueOrFalse = (label: boolean) => ({ stated: label, contradicted: !label });

/** Writes each of the encyclopedia's pages as a Markdown file, and gives their folder. */
export function writePages(folder: string): string {
  const pages = join(import.meta.dirname, '../../.bench/pages');
  mkdirSync(pages, { recursive: true });
  for (const [index, page] of load(folder, 'encyclopedia/pages.jsonl').entries())
    writeFileSync(join(pages, `${index}.md`), markdownOf(page));
  return pages;
}

export interface Page {
  readonly title: string;
  readonly sections: readonly { heading: string; sentences: readonly string[] }[];
}

export function markdownOf({ title, sections }: Page, level = '#'): string {
  const body = sections.map(({ heading, sentences }) => `${level}# ${heading}\n\n${sentences.join(' ')}\n`);
  return [`${level} ${title}\n`, ...body].join('\n');
}

/** Rows about one text stay together, and texts go to the halves in turn. */
export function contradictionPairs(folder: string) {
  const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
  let text = 0;
  return load(folder, 'pairs/contradictions.jsonl').map((row, index, rows) => {
    if (!row.context && rows[index - 1]?.context) text++;
    const [context, a, b] = [row.context, row.a, row.b].map(oneLine) as [string, string, string];
    return { context, a, b, contradict: row.contradict as boolean, isHeldOut: text % 2 === 1 };
  });
}

/**
 * The other sets have few claims that their passage is silent on. These are MultiNLI's neutral pairs, and each of the
 * encyclopedia's claims against a sentence of its page that does not decide it.
 * Without them, a passage that merely does not contradict a claim would seem to state it.
 */
function silentRows(folder: string): Row[] {
  const pages = new Map(load(folder, 'encyclopedia/pages.jsonl').map((page) => [page.title, page.sections]));
  const beside = load(folder, 'encyclopedia/claims.jsonl').flatMap(
    ({ claim, label, page, gold, isHeldOut }, index) => {
      const sentences: string[] = pages
        .get(page)
        .flatMap(({ sentences }: { sentences: string[] }) => sentences);
      const others = sentences.filter((sentence) => !gold.includes(sentence));
      const evidence = others[index % others.length];
      return evidence ? [{ claim, evidence, contradicted: label ? false : null, isHeldOut }] : [];
    },
  );
  const neutral = load(folder, 'pairs/mnli.jsonl')
    .filter(({ label }) => label === 'neutral')
    .map(({ hypothesis, premise, isHeldOut }) => ({
      claim: hypothesis,
      evidence: premise,
      contradicted: false,
      isHeldOut,
    }));
  return [...beside, ...neutral].map((row) => ({ ...row, stated: false }));
}
