// The words that every surface uses for a report.
import type { BeliefSource } from '../core/ports.js';
import type { Report, Verdict } from '../reasoning/report/report.js';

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
export function headline({ verdict, probability, basis }: Report): string {
  const label = `${VERDICT_LABELS[verdict]}${basis === 'pins' ? ' (by your pins)' : ''}`;
  return probability === null ? label : `${label}: ${percent(probability)} likely to be true`;
}

export function basisSentence({ basis, verdict, unverifiable }: Report): string {
  if (verdict === 'unverifiable') return unverifiable ?? '';
  if (basis === 'pins') return 'Rests on statements that you pinned or kept as known facts.';
  return basis === 'evidence'
    ? 'Rests on the quoted evidence.'
    : "Rests on the model's knowledge alone, with no source.";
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
