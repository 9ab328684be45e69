import { MaieuticError } from '../../core/errors.js';
import type { Literal, Problem } from './problem.js';

/** A bucket's table has 2^(neighbours + 1) entries. The paper's full tree needs at most 18. */
const MAX_NEIGHBOURS = 22;

/** One variable, with what is left to say about it when its turn comes to be eliminated. */
export interface Bucket {
  readonly variable: number;
  /** Variables eliminated later, soonest first. The first one's bucket receives this one's message. */
  readonly neighbours: number[];
  /** Weight lost when the variable is false, and when it is true. */
  readonly own: [number, number];
  /** By neighbour: weight lost, at index `variable's value + 2 * neighbour's value`. */
  readonly shared: Map<number, number[]>;
  readonly children: Bucket[];
}

/** The free variables in an order of elimination that keeps tables small: fewest neighbours first. */
export function planBuckets(problem: Problem): Bucket[] {
  const remaining = collectLosses(problem);
  const links = new Map([...remaining].map(([variable, { shared }]) => [variable, new Set(shared.keys())]));
  const byDegree = Array.from({ length: MAX_NEIGHBOURS + 1 }, (): number[] => []);
  const enqueue = (variable: number): unknown => byDegree[links.get(variable)!.size]?.push(variable);
  for (const variable of remaining.keys()) enqueue(variable);

  const order: Bucket[] = [];
  while (remaining.size > 0) {
    const degree = byDegree.findIndex((queue) => queue.length > 0);
    if (degree < 0) {
      throw new MaieuticError(
        'too-entangled',
        `More than ${MAX_NEIGHBOURS + 1} statements all bear on each other, too many to solve exactly. Use a narrower or shallower tree.`,
      );
    }
    const variable = byDegree[degree]!.pop()!;
    const bucket = remaining.get(variable);
    if (!bucket || links.get(variable)!.size !== degree) continue;
    remaining.delete(variable);
    order.push(bucket);
    bucket.neighbours.push(...links.get(variable)!);
    for (const neighbour of bucket.neighbours) {
      const linked = links.get(neighbour)!;
      linked.delete(variable);
      for (const other of bucket.neighbours) if (other !== neighbour) linked.add(other);
      enqueue(neighbour);
    }
  }

  const turn = new Map(order.map(({ variable }, index) => [variable, index]));
  for (const bucket of order) {
    const [first] = bucket.neighbours.sort((a, b) => turn.get(a)! - turn.get(b)!);
    if (first !== undefined) order[turn.get(first)!]!.children.push(bucket);
  }
  return order;
}

/** A clause loses its weight on the one assignment of its free variables that breaks it. */
function collectLosses({ variables, clauses, fixed }: Problem): Map<number, Bucket> {
  const buckets = new Map<number, Bucket>();
  for (let variable = 0; variable < variables; variable++) {
    if (fixed?.has(variable)) continue;
    buckets.set(variable, { variable, neighbours: [], own: [0, 0], shared: new Map(), children: [] });
  }
  const share = (own: Literal, other: Literal, weight: number): void => {
    const { shared } = buckets.get(own.variable)!;
    if (!shared.has(other.variable)) shared.set(other.variable, [0, 0, 0, 0]);
    shared.get(other.variable)![Number(!own.value) + 2 * Number(!other.value)]! += weight;
  };
  for (const { literals, weight } of clauses) {
    if (weight === 0 || literals.some(({ variable, value }) => fixed?.get(variable) === value)) continue;
    const [first, second] = literals.filter(({ variable }) => buckets.has(variable));
    if (!first) continue;
    if (second && second.variable !== first.variable) {
      share(first, second, weight);
      share(second, first, weight);
    } else if (!second || second.value === first.value) {
      buckets.get(first.variable)!.own[first.value ? 0 : 1] += weight;
    }
  }
  return buckets;
}
