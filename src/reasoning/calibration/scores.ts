import type { Report } from '../report/report.js';

export interface Answer extends Pick<Report, 'probability' | 'verdict'> {
  readonly label: boolean;
}

export interface Scores {
  /** By the side of 0.5 that the probability is on. No probability, or a tie, earns half a point. */
  readonly accuracy: number;
  readonly auroc: number;
  /** Expected calibration error, over ten bins of equal width. */
  readonly calibrationError: number;
  /** The share of answers that are supported or refuted, and the share of those that are right. */
  readonly firm: number;
  readonly firmRight: number;
}

export function score(answers: readonly Answer[]): Scores {
  const firm = answers.filter(({ verdict }) => verdict === 'supported' || verdict === 'refuted');
  const [truths, falsehoods] = [true, false].map((value) =>
    answers.filter(({ label }) => label === value).map(chance),
  );
  const gaps = reliability(answers).map(
    ({ count, predicted, observed }) => count * Math.abs(predicted - observed),
  );
  return {
    accuracy: mean(answers.map(credit)),
    auroc: mean(truths!.map((a) => mean(falsehoods!.map((b) => (Math.sign(a - b) + 1) / 2)))),
    calibrationError: (mean(gaps) * gaps.length) / answers.length,
    firm: firm.length / answers.length,
    firmRight: mean(firm.map(({ verdict, label }) => Number((verdict === 'supported') === label))),
  };
}

export function credit(answer: Answer): number {
  return (Math.sign(chance(answer) - 0.5) * (answer.label ? 1 : -1) + 1) / 2;
}

/** For each tenth of the probability scale that is used: what was predicted, and how often the claim was true. */
export function reliability(
  answers: readonly Answer[],
): { count: number; predicted: number; observed: number }[] {
  return Array.from({ length: 10 }, (_, bin) =>
    answers.filter((answer) => Math.min(9, Math.floor(10 * chance(answer))) === bin),
  )
    .filter((bin) => bin.length > 0)
    .map((bin) => ({
      count: bin.length,
      predicted: mean(bin.map(chance)),
      observed: mean(bin.map(({ label }) => Number(label))),
    }));
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function chance({ probability }: Answer): number {
  return probability ?? 0.5;
}
