// What in a report's tree is worth showing beside the sentence.
import { decidingNodes, isOnlyNearest } from '../../presentation/statement.js';
import type { Report, TreeNode } from '../../reasoning/report/report.js';
import { ancestorsOf, isRoot } from '../../reasoning/tree/tree.js';
import type { Quotation } from './types.js';

/** The passage that does most to make the claim true, or false: by itself, or under one of the deciding reasons. */
export function decidingPassage(report: Report, isTrue: boolean): Quotation | undefined {
  const counts = (passage: TreeNode): boolean => {
    const [parent, ...above] = ancestorsOf(report.nodes, passage);
    if (!parent || isRoot(parent)) return passage.stance !== (isTrue ? 'against' : 'for');
    const isHeeded = passage.stance === (parent.value ? 'for' : 'against');
    return isHeeded && [passage, parent, ...above].some(({ id }) => report.deciding.includes(id));
  };
  const rank = ({ id }: TreeNode): number => (report.deciding.indexOf(id) + 1 || Infinity) - 1;
  const [best] = heededPassages(report)
    .filter(counts)
    .sort((a, b) => rank(a) - rank(b) || 0);
  return best && quotationOf(report, best, 'deciding');
}

/** Of the passages that were read, the one beside the least likely part. */
export function nearestPassage(report: Report): Quotation | undefined {
  const doubt = (passage: TreeNode): number => {
    const [parent] = ancestorsOf(report.nodes, passage);
    return !parent || isRoot(parent) ? (parent?.marginal ?? 0.5) : 2;
  };
  const [best] = report.nodes.filter(({ kind }) => kind === 'evidence').sort((a, b) => doubt(a) - doubt(b));
  return best && quotationOf(report, best, 'nearest');
}

/** Whether each part of the claim has a passage under it. */
export function isCovered(report: Report): boolean {
  const backed = new Set(
    heededPassages(report).flatMap((passage) => ancestorsOf(report.nodes, passage).map(({ id }) => id)),
  );
  return report.nodes.every(({ id, kind }) => kind !== 'part' || backed.has(id));
}

/** The weightiest reason that is no passage. One that counts by being false would be misread as a fact. */
export function recalledIn(report: Report): string | undefined {
  return decidingNodes(report).find(
    ({ kind, value }) => kind !== 'part' && kind !== 'evidence' && value === true,
  )?.text;
}

function heededPassages({ nodes }: Report): TreeNode[] {
  return nodes.filter((node) => node.kind === 'evidence' && node.value === true && !isOnlyNearest(node));
}

function quotationOf(report: Report, passage: TreeNode, role: Quotation['role']): Quotation {
  const { text, source } = passage;
  const [parent] = ancestorsOf(report.nodes, passage);
  return { role, text, ...(source && { source }), ...(parent && !isRoot(parent) && { via: parent.text }) };
}
