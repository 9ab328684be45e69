import type { Source } from '../../core/places.js';
import { REVIEW_MARKERS } from '../../documents/own-reports.js';
import { escapeMarkdown as escaped, sourceToMarkdown } from '../../presentation/markdown-text.js';
import { withoutControls } from '../../presentation/plain-text.js';
import { markOf, MARKS, describeConfirmed } from '../standing.js';
import { detailsOf } from '../standing/details.js';
import type { ProseBlock } from './blocks.js';
import { contentsOf, reasoningOf, type Contents } from './contents.js';
import { lineOf, renamed } from './draft.js';
import type { AnnotatedDraft, Block, MarkedSentence, NameOf, ReviewedDraft } from './draft.js';

/** The draft, with each mark a link to its note below. */
export function reviewToMarkdown(
  reviewed: readonly ReviewedDraft[],
  nameOf: NameOf = (path) => path,
): string {
  const contents = contentsOf(reviewed);
  const { title, counts, legend, findings, drafts, numbers, footer } = contents;
  const notes = [...numbers].flatMap(([standing, number]) =>
    hasNote(standing) ? noteOf(standing, number, nameOf) : [],
  );
  const blocks = [
    REVIEW_MARKERS.start,
    `# Fact-check of ${escaped(title)}`,
    `**${describeConfirmed(counts)}.** ${findings}`,
    legend
      .map(({ mark, count }) => `${escaped(MARKS[mark].sign)} ${MARKS[mark].label}: ${count}`)
      .join(' · '),
    ...attentionList(contents),
    ...drafts.flatMap((draft) => draftOf(draft, drafts.length > 1 ? draft.name : 'The draft', numbers)),
    notes.length > 0 && '## Notes',
    ...notes,
    '---',
    escaped(footer),
    REVIEW_MARKERS.end,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** Most sentences of a project's docs are not checked, and all for a few reasons. */
const hasNote = ({ standing, sentence }: MarkedSentence): boolean =>
  standing !== 'unchecked' || !!sentence.error;

function attentionList({ attention, moreAttention }: Contents): string[] {
  if (attention.length === 0) return [];
  const items = attention.map(
    ({ label, text, place, number }) =>
      `- ${number ? `[${label}](#note-${number})` : label}, ${escaped(place)}: ${escaped(text)}`,
  );
  return [
    '## Look at these first',
    items.join('\n'),
    moreAttention > 0 ? `${moreAttention} more are marked below.` : '',
  ];
}

function draftOf({ remarks, blocks }: AnnotatedDraft, title: string, numbers: Contents['numbers']): string[] {
  return [
    `## ${escaped(title)}`,
    ...remarks.map((remark) => `> ${escaped(remark)}`),
    ...withTables(blocks).map((block) =>
      Array.isArray(block) ? tableOf(block, numbers) : blockOf(block, numbers),
    ),
  ];
}

function blockOf(block: Block, numbers: Contents['numbers']): string {
  if (block.kind === 'code') return fenced(block.text);
  if (block.kind === 'finding')
    return `> **Line ${lineOf(block.finding)}:** ${escaped(block.finding.message)}`;
  const text = cellsOf(block, numbers).join(' ');
  if (block.kind === 'heading') return `${block.depth === 0 ? '###' : '####'} ${text}`;
  return block.kind === 'item' ? `- ${text}` : text;
}

type Row = ProseBlock<MarkedSentence>;

/** Gathers the rows of each table. */
function withTables(blocks: readonly Block[]): (Block | Row[])[] {
  const gathered: (Block | Row[])[] = [];
  for (const block of blocks) {
    const last = gathered.at(-1);
    if (block.kind === 'row' && Array.isArray(last)) last.push(block);
    else gathered.push(block.kind === 'row' || block.kind === 'header' ? [block] : block);
  }
  return gathered;
}

function tableOf(rows: readonly Row[], numbers: Contents['numbers']): string {
  const lines = rows.map((row) => cellsOf(row, numbers));
  const width = lines.reduce((most, { length }) => Math.max(most, length), 0);
  const header = rows[0]!.kind === 'header' ? lines.shift()! : [];
  return [
    Array.from({ length: width }, (_, at) => header[at] ?? ''),
    Array<string>(width).fill('-'),
    ...lines,
  ]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function cellsOf({ cells }: Row, numbers: Contents['numbers']): string[] {
  return cells.map((cell) => cell.map((standing) => sentenceOf(standing, numbers.get(standing))).join(' '));
}

/** Indented by a space, so that no line of an example is taken for the report's end. */
function fenced(code: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return [
    fence,
    ...withoutControls(code)
      .trimEnd()
      .split(/\r\n?|\n/),
    fence,
  ]
    .map((line) => ` ${line}`)
    .join('\n');
}

function sentenceOf(standing: MarkedSentence, number: number | undefined): string {
  const [before, fault, after] = standing.pieces;
  // Escaping trims, and asterisks would not be read as emphasis beside punctuation.
  const [open, close] = [/\s$/.test(before) ? ' ' : '', /^\s/.test(after) ? ' ' : ''];
  const text = fault
    ? `${escaped(before)}${open}<b>${escaped(fault)}</b>${close}${escaped(after)}`
    : escaped(before);
  if (!number) return text;
  const sign = escaped(MARKS[markOf(standing)].sign);
  return `${text} ${hasNote(standing) ? `[\\[${sign} ${number}\\]](#note-${number})` : `\\[${sign}\\]`}`;
}

function noteOf(standing: MarkedSentence, number: number, nameOf: NameOf): string[] {
  const { label, reason, sentence } = standing;
  const quote = (text: string, source?: Source): string =>
    `${escaped(text)}${source ? ` (${sourceToMarkdown(renamed(source, nameOf))})` : ''}`;
  const steps = reasoningOf(sentence.reports[0]).map(
    ({ depth, role, status, text, source }) =>
      `${'  '.repeat(depth)}- **${role}** (${escaped(status)}): ${quote(text, source)}`,
  );
  return [
    `### Note ${number}`,
    `> ${escaped(sentence.text)}`,
    `**${label}.** ${escaped(reason)}`,
    detailsOf(standing)
      .map(({ lead, text, source }) => `- **${lead}:** ${quote(text, source)}`)
      .join('\n'),
    steps.length > 0 ? `<details><summary>Reasoning</summary>\n\n${steps.join('\n')}\n\n</details>` : '',
  ];
}
