import type { Triage } from '../../claims/triage.js';
import { describeFailure } from '../../core/errors.js';
import type { Verifier } from '../../core/ports.js';
import type { Cost, Report } from '../report/report.js';
import type { CheckRequest } from '../request.js';
import { chooseRewording } from './choose.js';
import { witnessesOf } from './witnesses.js';

export const CORRECTION_FAILED = 'A correction could not be checked, so none is offered.';

export interface Checker {
  readonly verifier: Pick<Verifier, 'relate'>;
  /** Checks a claim without correcting it, and adds to `cost`. */
  recheck(request: CheckRequest, cost: Cost): Promise<Report>;
}

/**
 * Adds a correction to a refuted claim's report: the claim with one value or name replaced by what a passage, a known
 * fact or else the tree has in its place, if that sentence comes out supported. The verdict never changes.
 */
export async function withCorrection(
  report: Report,
  request: CheckRequest,
  { verifier, recheck }: Checker,
  signal: AbortSignal,
): Promise<Report> {
  if (report.verdict !== 'refuted') return report;
  const [wrong, ...alsoWrong] = request.comparisons?.filter(({ agrees }) => !agrees) ?? [];
  if (wrong) {
    const { correction } = wrong;
    return alsoWrong.length === 0 && correction !== undefined ? { ...report, correction } : report;
  }
  // A question is not mended by the statement that was checked in its place.
  if (request.tree || report.claim !== report.nodes[0]!.text) return report;

  let { cost } = report;
  const relate: Verifier['relate'] = async (pairs) => {
    cost = { ...cost, pairs: cost.pairs + pairs.length };
    return pairs.length === 0 ? [] : verifier.relate(pairs, signal);
  };
  const { trusted, recalled } = witnessesOf(report, request.evidence ?? []);
  // A value from a passage is as private as the passage, whichever source it is then read against.
  const evidence = request.evidence?.map((source) => ({ ...source, private: true }));
  const attempts = [
    { witnesses: trusted, again: { ...request, triage: ONLY_EVIDENCE, evidence } },
    { witnesses: recalled, again: request },
  ];
  try {
    for (const { witnesses, again } of attempts) {
      const claim = await chooseRewording(report.claim, witnesses, { relate }, signal);
      if (claim === undefined) continue;
      const checked = await recheck({ ...again, claim }, cost);
      cost = checked.cost;
      if (checked.verdict === 'supported') return { ...report, correction: claim, cost };
    }
    return { ...report, cost };
  } catch (error) {
    signal.throwIfAborted();
    const notice = `${CORRECTION_FAILED} ${describeFailure(error).message}`;
    return { ...report, notices: [...report.notices, notice], cost };
  }
}

const ONLY_EVIDENCE: Triage = { kind: 'needs-evidence', reason: 'The evidence does not settle this.' };
