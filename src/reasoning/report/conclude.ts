import { isIntegral, isToldFromNegation } from '../tree/belief.js';
import { toProblem, type TreeProblem } from './clauses.js';
import { logit, sigmoid } from '../../core/odds.js';
import type { Draft, Report, TreeNode, Verdict } from './report.js';
import type { Solution } from '../solver/problem.js';
import { solve } from '../solver/solve.js';
import { isRoot, isSolved, isTrusted, sourcedIds } from '../tree/tree.js';
import { weightsFor } from './weights.js';

const TIE = 1e-9;
const TRUSTED_FIRM = 0.9;
/** For passages alone. A higher one gives fewer verdicts, and hardly more of them are right. */
const EVIDENCE_FIRM = 0.8;
const LEAST_OPEN_PART = 0.2;

/** Solves a tree. Calls no model. */
export function conclude(draft: Draft): Report {
  const { problem, solution, probability, verdict } = solveDraft(draft);
  const variableOf = new Map(problem.nodes.map(({ id }, variable) => [id, variable]));
  const nodes = draft.nodes.map((node): TreeNode => {
    const variable = variableOf.get(node.id) ?? -1;
    return {
      ...node,
      value: solution.values[variable] ?? null,
      marginal: solution.marginals[variable] ?? null,
    };
  });
  const reasons = verdict === 'unverifiable' ? [] : influential(problem, solution, probability);
  const firstReason = reasons.find(({ kind }) => kind !== 'part');

  const unpinned = draft.nodes.map((node) => ({ ...node, pin: undefined }));
  const restsOnPins =
    draft.nodes.some(({ pin }) => pin !== undefined) &&
    solveDraft({ ...draft, nodes: unpinned }).verdict !== verdict;
  const isSourced = firstReason?.kind === 'evidence' || sourcedIds(draft.nodes).has(firstReason?.id ?? '');
  const restsOnEvidence = draft.model === null ? hasEvidence(draft) : isSourced;
  const { version, claim, ...rest } = draft;
  const outcome = {
    verdict,
    probability: verdict === 'unverifiable' ? null : probability,
    basis: restsOnPins ? 'pins' : restsOnEvidence ? 'evidence' : 'model',
    deciding: reasons.slice(0, 3).map(({ id }) => id),
  } as const;
  // The outcome leads the JSON, and replaces any earlier one that came with the draft.
  return Object.assign({ version, claim, ...outcome }, rest, outcome, { nodes });
}

export interface Solved {
  readonly problem: TreeProblem;
  readonly solution: Solution;
  readonly probability: number;
  readonly verdict: Verdict;
}

export function solveDraft(draft: Draft): Solved {
  const problem = joinParts(holdParts(toProblem(draft, weightsFor(draft))));
  const solution = solve(problem);
  const probability = draft.method === 'paper' ? bestReadingOdds(problem, solution) : solution.marginals[0]!;
  return { problem, solution, probability, verdict: verdictFor(draft, problem, solution, probability) };
}

/** Whoever holds a compound claim true holds each of its parts true. */
function holdParts(problem: TreeProblem): TreeProblem {
  if (problem.fixed?.get(0) !== true) return problem;
  const parts = problem.nodes.flatMap(({ kind }, variable) =>
    kind === 'part' ? [[variable, true] as const] : [],
  );
  return { ...problem, fixed: new Map([...parts, ...problem.fixed]) };
}

/** A compound claim is as likely as all its parts together, which no clause of two literals can say. */
function joinParts(problem: TreeProblem): TreeProblem {
  if (!problem.nodes.some(({ kind }) => kind === 'part')) return problem;
  const { marginals } = solve(problem);
  const all = problem.nodes.reduce((p, { kind }, index) => (kind === 'part' ? p * marginals[index]! : p), 1);
  const prior = { literals: [{ variable: 0, value: all > 0.5 }], weight: Math.abs(logit(all)) } as const;
  return { ...problem, clauses: [...problem.clauses, prior] };
}

/** The paper answers by MAX-SAT alone, so its probability compares the best reading of each answer. */
function bestReadingOdds(problem: TreeProblem, best: Solution): number {
  const answer = best.values[0]!;
  if (problem.fixed?.has(0)) return Number(answer);
  const rival = solve({ ...problem, fixed: new Map(problem.fixed).set(0, !answer) });
  return sigmoid((answer ? 1 : -1) * (best.weight - rival.weight));
}

function verdictFor(draft: Draft, problem: TreeProblem, solution: Solution, probability: number): Verdict {
  const isTie = Math.abs(probability - 0.5) < TIE;
  if (draft.unverifiable !== undefined && isTie) return 'unverifiable';
  if (isTie || isEmpty(draft)) return 'unclear';
  const firm = firmThresholdOf(draft);
  if (Math.max(probability, 1 - probability) < firm) return 'unclear';
  if (probability > 0.5) return 'supported';
  // Four parts that nobody knows are together as unlikely as one that is known to be false.
  const parts = solution.marginals.filter((_, variable) => problem.nodes[variable]!.kind === 'part');
  const isOnlyUnknown = parts.length > 0 && parts.every((part) => part > LEAST_OPEN_PART);
  // A pin or a fact may yet speak against the claim as a whole.
  const oddsOfParts = logit(parts.reduce((all, part) => all * part, 1));
  const isDenied = logit(probability, Infinity) - oddsOfParts <= -logit(firm) - TIE;
  return isOnlyUnknown && !(isDenied && problem.nodes.some(({ pin }) => pin !== undefined))
    ? 'unclear'
    : 'refuted';
}

/** The probability from which a verdict is firm, for either truth value. */
export function firmThresholdOf({ method, profile, nodes }: Draft): number {
  // The paper's methods always answer, and a profile's threshold was fitted for the model's word alone.
  const byModel = method === 'maieutic' ? profile.firm : 0.5;
  const trusted = nodes.filter((node) => isSolved(node) && isTrusted(node));
  if (trusted.length === 0) return byModel;
  if (nodes.some(({ pin }) => pin !== undefined)) return TRUSTED_FIRM;
  if (nodes.every(({ pTrue }) => pTrue === null)) return EVIDENCE_FIRM;
  // A passage that agrees with the model must not raise the bar.
  return method === 'maieutic' ? Math.min(Math.max(byModel, EVIDENCE_FIRM), TRUSTED_FIRM) : TRUSTED_FIRM;
}

/** Nothing survived pruning, not even the claim. */
function isEmpty({ method, nodes, brief }: Draft): boolean {
  if (brief || (method !== 'paper' && method !== 'maieutic')) return false;
  const isReliable = method === 'paper' ? isIntegral : isToldFromNegation;
  return !nodes.some((node) => (isRoot(node) ? isReliable(node) || isTrusted(node) : isSolved(node)));
}

function hasEvidence({ nodes }: Draft): boolean {
  return nodes.some(({ kind, pruned }) => kind === 'evidence' && !pruned);
}

/** The statements that push the claim the way it leans, the strongest first. */
function influential(problem: TreeProblem, { marginals }: Solution, probability: number): TreeNode[] {
  const leaning = probability >= 0.5;
  const push = problem.nodes.map(({ kind }, variable) => {
    const pFalse = 1 - marginals[variable]!;
    return kind === 'part' && (leaning || pFalse > 0.5) ? 100 * pFalse : 0;
  });
  for (const { literals, weight } of problem.clauses) {
    const root = literals.find(({ variable }) => isRoot(problem.nodes[variable]!));
    const reason = literals.find((literal) => literal !== root);
    if (!root || !reason) continue;
    // A clause presses on the claim only as far as its other literal fails.
    const fails = reason.value ? 1 - marginals[reason.variable]! : marginals[reason.variable]!;
    push[reason.variable]! += (root.value === leaning ? 1 : -1) * weight * fails;
  }
  return problem.nodes
    .map((node, variable) => ({ node, push: push[variable]! }))
    .filter(({ push }) => push > 0.05)
    .sort((a, b) => b.push - a.push)
    .map(({ node }) => node);
}
