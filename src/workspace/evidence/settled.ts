import type { ExactComparison, ExactResult } from '../../code/exact.js';
import type { Sentence } from '../../documents/document.js';
import { reportFromTestimony } from '../../reasoning/report/from-evidence.js';
import type { Report } from '../../reasoning/report/report.js';

export interface SettledResult extends ExactResult {
  /** The sentences whose values the project confirms or refutes. */
  readonly settled: ReadonlyMap<Sentence, Report>;
}

export function withSettled(result: ExactResult): SettledResult {
  const reports = [...result.comparisons].map(
    ([sentence, all]) => [sentence, reportOn(sentence, all)] as const,
  );
  return { ...result, settled: new Map(reports) };
}

/** About one in twenty disagreements is with the wrong setting. */
const STRENGTH = 0.95;

function reportOn({ text }: Sentence, all: readonly ExactComparison[]): Report {
  const { agrees, statement, source, correction } = all.find((one) => !one.agrees) ?? all[0]!;
  const kind = agrees ? 'supports' : 'contradicts';
  const report = reportFromTestimony(text, { text: statement, source, kind, strength: STRENGTH });
  return correction === undefined ? report : { ...report, correction };
}
