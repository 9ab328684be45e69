// The words that every surface uses for a report.
import type { BeliefSource } from '../core/ports.js';
import { isKnownFact, isUsersPin } from '../reasoning/report/argue.js';
import type { Report, TreeNode, Verdict } from '../reasoning/report/report.js';
import { isRoot } from '../reasoning/tree/tree.js';
import { decidingWithPassages, isOnlyNearest } from './statement.js';

export const VERDICT_LABELS: Readonly<Record<Verdict, string>> = {
  supported: 'Supported',
  refuted: 'Refuted',
  unclear: 'Unclear',
  unverifiable: 'Unverifiable',
};

export const BELIEF_SOURCES: Readonly<Record<BeliefSource, string>> = {
  'token-probabilities': 'token probabilities',
  'stated-confidence': 'stated confidence',
  votes: 'votes',
};

/** Never rounds doubt away. */
export function percent(probability: number): string {
  if (probability > 0 && probability < 0.005) return '<1%';
  if (probability < 1 && probability >= 0.995) return '>99%';
  return `${Math.round(probability * 100)}%`;
}

/** "Refuted: 3% likely to be true", and a mention of pins where the verdict rests on them. */
export function headline(report: Report): string {
  const { verdict, probability } = report;
  const held = heldBy(report);
  const label = `${VERDICT_LABELS[verdict]}${held ? ` (${held})` : ''}`;
  return probability === null ? label : `${label}: ${percent(probability)} likely to be true`;
}

/** Such as "by your pins", for a verdict that would differ without them. */
export function heldBy({ basis, nodes }: Report): string | undefined {
  if (basis !== 'pins') return undefined;
  return nodes.some(isUsersPin) ? 'by your pins' : 'by a known fact';
}

export function basisSentence(report: Report): string {
  const { basis, verdict, unverifiable, nodes } = report;
  if (verdict === 'unverifiable') return unverifiable ?? '';
  if (basis === 'pins') return `Rests on ${holders(nodes).join(' and ')}.`;
  if (report.brief)
    return `Rests on ${basis === 'evidence' ? 'the quoted evidence and ' : ''}the model's first answer. It believed this at once, so it was not asked for reasons.`;
  const reasons = decidingWithPassages(report);
  const pins = holders([...reasons, ...nodes.filter(isRoot)]);
  const isQuoted = reasons.some((node) => node.kind === 'evidence' && node.value && !isOnlyNearest(node));
  const rest =
    basis === 'evidence'
      ? ['the quoted evidence']
      : ["the model's knowledge", ...(isQuoted ? ['the quoted evidence'] : [])];
  if (pins.length > 0)
    return `Rests on ${pins.join(' and ')}. By ${rest.join(' and ')} alone, the verdict is the same.`;
  return basis === 'model' && !isQuoted
    ? "Rests on the model's knowledge alone, with no source."
    : `Rests on ${rest.join(' and ')}.`;
}

function holders(nodes: readonly TreeNode[]): string[] {
  return [
    ...(nodes.some(isUsersPin) ? ['what you pinned'] : []),
    ...(nodes.some(isKnownFact) ? ["the workspace's known facts"] : []),
  ];
}

/** Null where no language model was asked. */
export function modelSentence({ model }: Report): string | null {
  return model && `${model.name}${model.beliefs ? `, beliefs from ${BELIEF_SOURCES[model.beliefs]}` : ''}`;
}

export function costSentence({ cost }: Report): string {
  const requests = `${counted(cost.requests, 'request')} in ${counted(cost.rounds, 'round')}`;
  const tokens = counted(cost.promptTokens + cost.outputTokens, 'token');
  return `${requests}, ${tokens}, ${counted(cost.pairs, 'verifier pair')}, ${(cost.milliseconds / 1000).toFixed(1)} s`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
