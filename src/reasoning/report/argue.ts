import { conclude, solveDraft } from './conclude.js';
import { CLAIM_ID, type Draft, type Report, type TreeNode } from './report.js';

export interface Pin {
  readonly id: string;
  readonly value: boolean;
}

/** Holds a statement true or false, or lets it go with null, and solves again. */
export function pinNode(report: Report, id: string, value: boolean | null): Report {
  return conclude(withPins(report, [{ id, value: value ?? undefined }]));
}

/** It is held as the workspace's known facts have it. Reports of release 0.1 show that only by its kind. */
export function isKnownFact({ kind, pin, known }: TreeNode): boolean {
  return pin !== undefined && (known === undefined ? kind === 'fact' : pin === known);
}

export function isUsersPin(node: TreeNode): boolean {
  return node.pin !== undefined && !isKnownFact(node);
}

/** Pins the statements of a new report as the user pinned them in an earlier one. `left` are those that it lacks. */
export function carryPins(earlier: Report, report: Report): { report: Report; left: TreeNode[] } {
  const pinned = earlier.nodes.filter(isUsersPin);
  const pins = pinned.flatMap(({ text, pin }) =>
    report.nodes.filter((node) => node.text === text).map(({ id }) => ({ id, value: pin })),
  );
  return {
    report: pins.length > 0 ? conclude(withPins(report, pins)) : report,
    left: pinned.filter(({ text }) => report.nodes.every((node) => node.text !== text)),
  };
}

/** Bounds the search at 2^8 solves. */
const MAX_CANDIDATES = 8;

/**
 * The fewest pins that tip a firm verdict to the other side, or make an unclear one firm; null if there are
 * none among the statements that matter most.
 */
export function smallestFlip(report: Report): Pin[] | null {
  const { probability, verdict } = report;
  if (probability === null) return null;
  const related = new Set(report.relations.flatMap(({ from, to }) => [from, to]));
  const singles = report.nodes
    .filter(({ id, kind, pruned }) => kind === 'part' || (kind !== 'claim' && !pruned && related.has(id)))
    .flatMap(({ id }) => [true, false].map((value) => ({ id, value })))
    .map((pin) => ({ pin, shift: solveDraft(withPins(report, [pin])).probability - probability }));

  const towards = (target: boolean): Pin[] | null => {
    const flips = (pins: readonly Pin[]): boolean => {
      const reading = solveDraft(withPins(report, pins));
      if (verdict === 'unclear') return reading.verdict === (target ? 'supported' : 'refuted');
      return target ? reading.probability > 0.5 : reading.probability < 0.5;
    };
    const candidates = singles
      .filter(({ shift }) => (target ? shift : -shift) > 1e-6)
      .sort((a, b) => Math.abs(b.shift) - Math.abs(a.shift))
      .map(({ pin }) => pin)
      .filter(({ id }, index, pins) => pins.findIndex((pin) => pin.id === id) === index)
      .slice(0, MAX_CANDIDATES);
    if (!flips(candidates)) return null;
    for (let size = 1; size < candidates.length; size++) {
      const found = subsets(candidates, size).find(flips);
      if (found) return found;
    }
    return candidates;
  };

  const targets = verdict === 'unclear' ? [probability > 0.5, probability <= 0.5] : [verdict === 'refuted'];
  const found = targets.map(towards).filter((pins) => pins !== null);
  return found.sort((a, b) => a.length - b.length)[0] ?? null;
}

function withPins(report: Report, pins: readonly { id: string; value: boolean | undefined }[]): Draft {
  const values = new Map(pins.map(({ id, value }) => [id, value]));
  // A compound claim cannot be true while a part is false, so the new pin lifts the old one.
  const parts = report.nodes.filter(({ kind }) => kind === 'part');
  if (values.get(CLAIM_ID)) {
    for (const { id, pin } of parts) if (pin === false) values.set(id, undefined);
  } else if (report.nodes[0]!.pin && parts.some(({ id }) => values.get(id) === false)) {
    if (!values.has(CLAIM_ID)) values.set(CLAIM_ID, undefined);
  }
  const nodes = report.nodes.map((node) => {
    if (!values.has(node.id)) return node;
    const pinned = { ...node, pin: values.get(node.id) };
    if (pinned.pin === undefined) delete pinned.pin;
    return pinned;
  });
  return { ...report, nodes };
}

function subsets<T>(items: readonly T[], size: number): T[][] {
  if (size === 0) return [[]];
  return items.flatMap((item, index) =>
    subsets(items.slice(index + 1), size - 1).map((rest) => [item, ...rest]),
  );
}
