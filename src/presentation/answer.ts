import { isKnownFact } from '../reasoning/report/argue.js';
import { firmThresholdOf } from '../reasoning/report/conclude.js';
import type { Report, TreeNode } from '../reasoning/report/report.js';
import {
  decidingNodes,
  describeStatement,
  isContradicted,
  isOnlyNearest,
  isUnderRoot,
  passagesUnder,
} from './statement.js';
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
  /** A passage that speaks of the reason before it, not of the claim. */
  readonly isUnder?: true;
}

export function answerSections(report: Report): AnswerSection[] {
  const parts = report.nodes.filter(({ kind }) => kind === 'part');
  const passages = report.nodes
    .filter((node) => node.kind === 'evidence' && !node.pruned && isUnderRoot(report, node))
    .map((node) => ({ node, side: describeStatement(report, node).side }))
    .filter(({ side }) => side !== 'neither');
  const disputed = passages.filter(({ node, side }) =>
    passages.some((other) => other.node.parent === node.parent && other.side !== side),
  );

  const listed = new Set([...parts, ...disputed.map(({ node }) => node)]);
  /** Each statement stands once, and a passage under its reason where that is listed too. */
  const list = (nodes: readonly TreeNode[]): AnswerEntry[] => {
    const under = new Set(nodes.flatMap((node) => passagesUnder(report, node)));
    const entries = nodes
      .filter((node) => !listed.has(node) && !under.has(node))
      .flatMap((node) => [
        reasonEntry(report, node),
        ...passagesUnder(report, node).map((passage) => passageEntry(report, passage)),
      ]);
    for (const { node } of entries) listed.add(node);
    return entries;
  };
  // No reason has a say in a claim that is itself held fixed.
  const deciding = report.nodes[0]!.pin === undefined ? decidingNodes(report) : [report.nodes[0]!];
  const pins = report.nodes.filter(({ pin }) => report.basis === 'pins' && pin !== undefined);

  const sections: AnswerSection[] = [
    { title: 'Its parts', entries: parts.map((part) => partEntry(report, part)) },
    {
      title: 'The sources disagree',
      entries: disputed.map(({ node, side }) =>
        side === 'for' ? { node, label: 'For', tone: 'true' } : { node, label: 'Against', tone: 'false' },
      ),
    },
    {
      title: report.verdict === 'unclear' ? 'What weighs most' : 'Why',
      entries: list(deciding),
    },
    { title: 'It rests on', entries: list(pins) },
    {
      title: 'Ruled out',
      entries: list(report.nodes.filter((node) => isContradicted(report, node))),
    },
  ];
  return sections.filter(({ entries }) => entries.length > 0);
}

/** A report keeps its correction while a pin changes the verdict, since the pin may be lifted. */
export function correctionOf({ verdict, correction }: Report): string | undefined {
  return verdict === 'refuted' ? correction : undefined;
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
function partEntry(report: Report, node: TreeNode): AnswerEntry {
  if (node.pin !== undefined) return reasonEntry(report, node);
  if (report.nodes[0]!.pin) return { node, label: 'Held true with the claim', tone: 'true' };
  const firm = firmThresholdOf(report);
  const chance = node.marginal ?? 0.5;
  if (chance >= firm) return { node, label: 'Holds', tone: 'true' };
  if (1 - chance >= firm) return { node, label: 'Fails', tone: 'false' };
  return { node, label: chance < 0.4 ? 'Doubtful' : chance > 0.6 ? 'Likely' : 'Open', tone: 'open' };
}

function passageEntry(report: Report, node: TreeNode): AnswerEntry {
  const { role, status } = describeStatement(report, node);
  const label = node.value === false ? `${role} (${status.toLowerCase()})` : role;
  return { node, label, tone: 'open', isUnder: true };
}

function reasonEntry(report: Report, node: TreeNode): AnswerEntry {
  if (node.value === null) return { node, label: 'Open', tone: 'open' };
  const tone = node.value ? 'true' : 'false';
  if (isKnownFact(node)) return { node, label: node.pin ? 'Known fact' : 'Known to be false', tone };
  if (isContradicted(report, node)) return { node, label: 'Overruled', tone };
  if (node.pin !== undefined) return { node, label: `Pinned ${tone}`, tone };
  if (isOnlyNearest(node)) return { node, label: 'Nearest passage', tone: 'open' };
  if (node.kind === 'evidence') return { node, label: node.value ? 'Quoted' : 'Overruled', tone };
  return { node, label: `Held ${tone}`, tone };
}
