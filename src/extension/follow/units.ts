import { hash } from 'node:crypto';
import { addTo } from '../../core/multimap.js';
import type { Span } from '../../core/places.js';
import { lastAtOrBefore } from '../../core/positions.js';

/** One of the places that have the same words: its number among the units, and the keys of its neighbours. */
export interface Copy {
  readonly index: number;
  readonly before: string;
  readonly after: string;
}

export const squeeze = (text: string): string => text.replace(/\s+/g, ' ');

/** Wrapping and line ends leave it as it is. Keys are stored, so this must never change. */
export const keyOf = (text: string): string => hash('sha1', squeeze(text), 'base64').slice(0, 12);

/** The sentences or the lines of a text, in reading order, each known by its content. */
export class Units {
  readonly spans: Span[] = [];
  readonly keys: string[] = [];
  private readonly starts: number[] = [];
  private readonly copyNumbers: number[] = [];
  private readonly indexes = new Map<string, number[]>();
  private readonly copies = new Map<string, Copy[]>();
  private readonly pairings = new WeakMap<readonly Copy[], Map<Copy, Copy>>();

  /** All are added before the first question. */
  add(span: Span, key: string): void {
    const index = this.spans.push(span) - 1;
    this.keys.push(key);
    this.starts.push(span.start);
    this.copyNumbers.push(this.indexes.get(key)?.length ?? 0);
    addTo(this.indexes, key, index);
  }

  /** The last that starts at or before an offset, or else the first. */
  indexAt(offset: number): number {
    return lastAtOrBefore(this.starts, offset);
  }

  copiesOf(key: string): readonly Copy[] {
    const copies = this.copies.get(key) ?? (this.indexes.get(key) ?? []).map((index) => this.copyAt(index));
    this.copies.set(key, copies);
    return copies;
  }

  /** Which of the copies of its key a unit is. */
  copyNumberOf(index: number): number {
    return this.copyNumbers[index] ?? 0;
  }

  /** What has become of one of the copies that another text had. No two of them become the same unit. */
  follow(key: string, former: readonly Copy[], copy: Copy): number | undefined {
    const present = this.copiesOf(key);
    if (former.length === 1 && present.length <= 1) return present[0]?.index;
    if (!this.pairings.has(former)) this.pairings.set(former, pair(former, present));
    return this.pairings.get(former)!.get(copy)?.index;
  }

  /** For a copy that is gone: the unit that stands where it stood, going by its neighbours. */
  successorOf({ index, before, after }: Copy): number {
    const following = this.copiesOf(before).map((copy) => copy.index + 1);
    const preceding = this.copiesOf(after).map((copy) => copy.index - 1);
    const between = following.filter((at) => (this.keys[at + 1] ?? '') === after);
    const candidates = [between, following, preceding].find(({ length }) => length > 0) ?? [index];
    const nearest = candidates.reduce((a, b) => (Math.abs(b - index) < Math.abs(a - index) ? b : a));
    return Math.max(0, Math.min(nearest, this.keys.length - 1));
  }

  private copyAt(index: number): Copy {
    return { index, before: this.keys[index - 1] ?? '', after: this.keys[index + 1] ?? '' };
  }
}

/** The surest sign first. */
const LIKENESSES: ((copy: Copy) => string)[] = [
  ({ before, after }) => `${before} ${after}`,
  ({ before }) => before,
  ({ after }) => after,
  () => '',
];

function pair(former: readonly Copy[], present: readonly Copy[]): Map<Copy, Copy> {
  const pairs = new Map<Copy, Copy>();
  for (const likeness of LIKENESSES) {
    const taken = new Set(pairs.values());
    const alike = new Map<string, [Copy[], Copy[]]>();
    const sidesOf = (copy: Copy): [Copy[], Copy[]] => {
      if (!alike.has(likeness(copy))) alike.set(likeness(copy), [[], []]);
      return alike.get(likeness(copy))!;
    };
    for (const copy of former) if (!pairs.has(copy)) sidesOf(copy)[0].push(copy);
    for (const copy of present) if (!taken.has(copy)) sidesOf(copy)[1].push(copy);
    for (const [old, now] of alike.values()) {
      if (old.length <= now.length) for (const [from, to] of inOrder(old, now)) pairs.set(from, to);
      else for (const [to, from] of inOrder(now, old)) pairs.set(from, to);
    }
  }
  return pairs;
}

/** Gives each of `few` the nearest of `many` that leaves one for each of the rest. */
function inOrder(few: readonly Copy[], many: readonly Copy[]): [Copy, Copy][] {
  let next = 0;
  return few.map((copy, at) => {
    const distance = (position: number): number => Math.abs(many[position]!.index - copy.index);
    while (many.length - next > few.length - at && distance(next + 1) < distance(next)) next++;
    return [copy, many[next++]!];
  });
}
