import { firmThresholdOf } from '../reasoning/report/conclude.js';
import type { Report, TreeNode } from '../reasoning/report/report.js';
import { describeStatement, isOnlyNearest } from './statement.js';
import { modelSentence } from './wording.js';

/** A titled list of statements at the head of the panel and of each export. */
export interface AnswerSection {
  readonly title: string;
  readonly entries: readonly AnswerEntry[];
}

export interface AnswerEntry {
  readonly node: TreeNode;
  /** Read before the text, so that a reason that counts by being false is not taken for a fact. */
  readonly label: string;
  readonly tone: 'true' | 'false' | 'open';
}

export function answerSections(report: Report): AnswerSection[] {
  const parts = report.nodes.filter(({ kind }) => kind === 'part');
  const passages = report.nodes
    .filter(({ kind, pruned }) => kind === 'evidence' && !pruned)
    .map((node) => ({ node, side: describeStatement(report, node).side }))
    .filter(({ side }) => side !== 'neither');
  const disputed = passages.filter(({ node, side }) =>
    passages.some((other) => other.node.parent === node.parent && other.side !== side),
  );
  const listed = new Set([...parts, ...disputed.map(({ node }) => node)]);
  const deciding = report.deciding
    .flatMap((id) => report.nodes.find((node) => node.id === id) ?? [])
    .filter((node) => !listed.has(node));

  const pins = report.nodes.filter(
    (node) => report.basis === 'pins' && node.pin !== undefined && !deciding.includes(node),
  );

  const sections: AnswerSection[] = [
    { title: 'Its parts', entries: parts.map((part) => partEntry(part, firmThresholdOf(report))) },
    {
      title: 'The sources disagree',
      entries: disputed.map(({ node, side }) =>
        side === 'for' ? { node, label: 'For', tone: 'true' } : { node, label: 'Against', tone: 'false' },
      ),
    },
    { title: report.verdict === 'unclear' ? 'What weighs most' : 'Why', entries: deciding.map(reasonEntry) },
    { title: 'It rests on', entries: pins.map(reasonEntry) },
  ];
  return sections.filter(({ entries }) => entries.length > 0);
}

/** The provisional answer of a check that is still running; null until the model has said something. */
export function leaningSoFar({ nodes, probability }: Report): string | null {
  if (probability === null || probability === 0.5 || nodes.every(({ pTrue }) => pTrue === null)) return null;
  return `So far it leans ${probability > 0.5}. That may change.`;
}

/** Which way an unclear verdict leans, or null. */
export function leaning({ verdict, probability }: Report): string | null {
  if (verdict !== 'unclear' || probability === null) return null;
  if (Math.abs(probability - 0.5) < 0.1) return 'Nothing settles it either way.';
  return `It leans ${probability > 0.5}, but not firmly enough for a verdict.`;
}

export function provenance(report: Report): string {
  const method = report.method === 'maieutic' ? '' : `, by the ${report.method} method`;
  return `${modelSentence(report) ?? 'No language model was asked'}${method}`;
}

/** A part is said to hold or fail only as firmly as a claim would be. */
function partEntry(node: TreeNode, firm: number): AnswerEntry {
  const chance = node.marginal ?? 0.5;
  if (chance >= firm) return { node, label: 'Holds', tone: 'true' };
  if (1 - chance >= firm) return { node, label: 'Fails', tone: 'false' };
  return { node, label: chance < 0.4 ? 'Doubtful' : chance > 0.6 ? 'Likely' : 'Open', tone: 'open' };
}

function reasonEntry(node: TreeNode): AnswerEntry {
  if (node.value === null) return { node, label: 'Open', tone: 'open' };
  const tone = node.value ? 'true' : 'false';
  if (node.pin !== undefined) return { node, label: `Pinned ${tone}`, tone };
  if (isOnlyNearest(node)) return { node, label: 'Nearest passage', tone: 'open' };
  if (node.kind === 'evidence') return { node, label: node.value ? 'Quoted' : 'Overruled', tone };
  return { node, label: `Held ${tone}`, tone };
}
