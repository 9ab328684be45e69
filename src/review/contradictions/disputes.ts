import { logit } from '../../core/odds.js';
import type { Clause, Literal } from '../../reasoning/solver/problem.js';
import { solve } from '../../reasoning/solver/solve.js';
import type { Claim } from '../../claims/claim.js';

/** Two claims that cannot both be true. */
export interface Conflict {
  readonly earlier: Claim;
  readonly later: Claim;
}

/** A claim that the most consistent reading gives up, and the claims that it is given up for. */
export interface Dispute {
  readonly claim: Claim;
  readonly opponents: readonly [Claim, ...Claim[]];
}

/** A writer is taken to be right, all else equal, and of two equals the one who spoke first. */
const TRUST = 2;
const SENIORITY = 0.01;
const STRONGEST_BELIEF = 1.5;
/** Outweighs any one claim's trust and belief, so that a conflict is never left standing. */
const CONFLICT = 10;
/** The solver's time doubles with each cycle in a group of conflicts, at worst. */
const MOST_CYCLES = 10;

/**
 * Solves all conflicts jointly, so that one sentence against three is one dispute, laid on the one.
 * `belief` is the probability that a claim's own check gave it, if it had one.
 */
export function settle(conflicts: readonly Conflict[], belief: (claim: Claim) => number | null): Dispute[] {
  const opponents = new Map(
    conflicts.flatMap(({ earlier, later }) => [earlier, later]).map((claim) => [claim, [] as Claim[]]),
  );
  for (const { earlier, later } of conflicts) {
    opponents.get(earlier)!.push(later);
    opponents.get(later)!.push(earlier);
  }
  const variables = new Map([...opponents.keys()].map((claim, index) => [claim, index]));
  const is = (claim: Claim, value: boolean): Literal => ({ variable: variables.get(claim)!, value });
  const clauses: Clause[] = [
    ...[...variables.keys()].map((claim): Clause => ({
      literals: [is(claim, true)],
      weight: TRUST + logit(belief(claim) ?? 0.5, STRONGEST_BELIEF),
    })),
    ...solvable(conflicts).flatMap(({ earlier, later }): Clause[] => [
      { literals: [is(earlier, true)], weight: SENIORITY },
      { literals: [is(earlier, false), is(later, false)], weight: CONFLICT },
    ]),
  ];
  const { values } = solve({ variables: variables.size, clauses });
  const standing = new Set([...variables.keys()].filter((_, index) => values[index]));
  // A conflict that the solver did not see goes against its later claim.
  for (const { earlier, later } of conflicts) if (standing.has(earlier)) standing.delete(later);
  return [...opponents].flatMap(([claim, others]) => {
    const [first, ...rest] = others.toSorted((a, b) => Number(standing.has(b)) - Number(standing.has(a)));
    return first && !standing.has(claim) ? [{ claim, opponents: [first, ...rest] as const }] : [];
  });
}

/** All conflicts, except that a tangled group keeps only as many as can be solved at once. */
function solvable(conflicts: readonly Conflict[]): Conflict[] {
  const groups = new Map<Claim, { members: Claim[]; cycles: number }>();
  const groupOf = (claim: Claim): { members: Claim[]; cycles: number } =>
    groups.get(claim) ?? groups.set(claim, { members: [claim], cycles: 0 }).get(claim)!;
  return conflicts.filter(({ earlier, later }) => {
    const [a, b] = [groupOf(earlier), groupOf(later)];
    if (a === b) return ++a.cycles <= MOST_CYCLES;
    const [small, large] = a.members.length < b.members.length ? [a, b] : [b, a];
    for (const member of small.members) {
      large.members.push(member);
      groups.set(member, large);
    }
    large.cycles += small.cycles;
    return true;
  });
}
