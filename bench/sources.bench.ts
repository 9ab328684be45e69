// Claims against one source, made of the encyclopedia's pages. No language model runs.
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { MOST_PASSAGES } from '../src/evidence/reading/window.js';
import { cacheFolder } from '../src/models/store/folder.js';
import { VERIFIER_MODEL } from '../src/models/verifier/catalog.js';
import { createEngine } from '../src/workspace/engine/engine.js';
import { openEvidence } from '../src/workspace/evidence/project-evidence.js';
import { Pipeline } from '../src/workspace/pipeline.js';
import { load, markdownOf, type Page } from './evidence/sets.js';
import { runMeasured, type Run } from './sources/process.js';

const USAGE = `Usage: npm run bench -- sources DATA_FOLDER PART [--claims N] [--python COMMAND]
  python   a page against 10,000 words, beside sentence-transformers and transformers, which COMMAND must have
  again    a second run with a source of 300 pages, beside the first, with no verdict cached
  long     the verdicts from 300 pages, beside those from the one article that matters`;

interface Claim {
  readonly claim: string;
  readonly label: boolean;
  readonly page: string;
  readonly isHeldOut: boolean;
}

interface Trial {
  readonly pages: readonly Page[];
  readonly claims: readonly Claim[];
  readonly folder: string;
  readonly source: string;
  readonly python: string;
}

const WORDS_A_PAGE = 500;
const PARTS = {
  python: { words: 10_000, measure: besidePython },
  again: { words: 300 * WORDS_A_PAGE, measure: again },
  long: { words: 300 * WORDS_A_PAGE, measure: long },
};

export async function run(args: string[]): Promise<void> {
  const options = {
    claims: { type: 'string', default: '40' },
    python: { type: 'string', default: 'python3' },
  } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [data, part] = [positionals[0], PARTS[positionals[1] as keyof typeof PARTS]];
  if (!data || !part) throw new Error(USAGE);
  let words = 0;
  const pages = (load(data, 'encyclopedia/pages.jsonl') as Page[]).filter(
    (page) => words < part.words && (words += markdownOf(page).split(/\s+/).length),
  );
  const all = (load(data, 'encyclopedia/claims.jsonl') as Claim[]).filter(({ page }) =>
    pages.some(({ title }) => title === page),
  );
  const claims = draftOf(
    part === PARTS.long ? all.filter(({ isHeldOut }) => isHeldOut) : all,
    +values.claims,
  );
  const folder = mkdtempSync(join(tmpdir(), 'maieutic-sources-'));
  const source = join(folder, 'book.md');
  writeFileSync(source, ['# Articles\n', ...pages.map((page) => markdownOf(page, '##'))].join('\n'));
  console.log(`${claims.length} claims, ${words} words`);
  try {
    console.table(await part.measure({ pages, claims, folder, source, python: values.python }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Three true claims to each false one, spread evenly over the source. */
function draftOf(all: readonly Claim[], count: number): Claim[] {
  const chosen = [true, false].flatMap((label) => {
    const [some, wanted] = [all.filter((claim) => claim.label === label), count * (label ? 0.75 : 0.25)];
    const step = Math.max(1, some.length / wanted);
    return some.filter((_, at) => at % step < 1).slice(0, Math.round(wanted));
  });
  return all.filter((claim) => chosen.includes(claim));
}

async function besidePython(trial: Trial): Promise<object> {
  const { pages, claims, python } = trial;
  const job = {
    sentences: pages.flatMap(({ title, sections }) =>
      sections.flatMap(({ sentences }) => sentences.map((sentence) => `${title}: ${sentence}`)),
    ),
    claims: claims.map(({ claim }) => claim),
    verifier: VERIFIER_MODEL.name,
    passages: MOST_PASSAGES,
  };
  const ours = await check(trial);
  const theirs = await runMeasured(
    [python, join(import.meta.dirname, 'sources/baseline.py')],
    JSON.stringify(job),
  );
  const right = ({ lines }: Run, saysTrue: (line: string) => boolean): number =>
    claims.filter(({ label }, at) => saysTrue(lines[at]!) === label).length;
  return {
    Maieutic: { ...costOf(ours), right: right(ours, (line) => JSON.parse(line).grounding === 'stated') },
    Python: { ...costOf(theirs), right: right(theirs, (line) => line === 'entailment') },
  };
}

async function again(trial: Trial): Promise<object> {
  const first = await check(trial);
  rmSync(join(trial.folder, 'cache/answers/verifier'), { recursive: true });
  const second = await check(trial);
  return { first: costOf(first), second: costOf(second), 'with the verdicts': costOf(await check(trial)) };
}

const costOf = ({ seconds, verifierSeconds, megabytes }: Run): object => ({
  seconds: Number(seconds.toFixed(1)),
  'in our verifier': Number(verifierSeconds.toFixed(1)),
  megabytes: Math.round(megabytes),
});

/** With a cache of its own, which starts with only the models. */
function check({ claims, folder, source }: Trial): Promise<Run> {
  const cache = join(folder, 'cache');
  if (mkdirSync(cache, { recursive: true }))
    symlinkSync(join(cacheFolder(), 'models'), join(cache, 'models'));
  return runMeasured(
    [process.execPath, 'dist/cli.js', 'check', '--batch', '-', '--format', 'json', '--source', source],
    claims.map(({ claim }) => JSON.stringify({ claim, evidence: [] })).join('\n'),
    { MAIEUTIC_CACHE: cache },
  );
}

async function long({ pages, claims, folder, source }: Trial): Promise<object> {
  const engine = createEngine({}, {});
  const book = openEvidence({ root: null, sources: [source] });
  const { signal } = new AbortController();
  const counts: Record<string, number> = {};
  for (const [at, { claim, label, page }] of claims.entries()) {
    const path = join(folder, `${at}.md`);
    writeFileSync(path, markdownOf(pages.find(({ title }) => title === page)!));
    const article = openEvidence({ root: null, sources: [path] });
    const verdicts = [];
    for (const evidence of [article, book])
      verdicts.push(
        (await new Pipeline(engine, { evidence }).check({ text: claim, passages: [] }, signal)).verdict,
      );
    article.dispose();
    const outcome = verdicts[0] === verdicts[1] ? 'the same' : `${label}: ${verdicts.join(', then ')}`;
    counts[outcome] = (counts[outcome] ?? 0) + 1;
    console.error(at + 1, label, ...verdicts, claim);
  }
  book.dispose();
  engine.dispose();
  return counts;
}
