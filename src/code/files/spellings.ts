import { distance } from 'fastest-levenshtein';
import { wordsOf } from '../../language/terms.js';

/** Known names, kept so that those like a given one are found without trying all. */
export class Spellings {
  private readonly byShape = new Map<string, string[]>();
  private readonly byWord = new Map<string, string[]>();
  private readonly squeezed = new Map<string, string>();
  private readonly words = new Set<string>();

  constructor(names: Iterable<string>) {
    for (const name of new Set(names)) {
      this.squeezed.set(name, squeeze(name));
      file(this.byShape, shapeOf(this.squeezed.get(name)!), name);
      const words = wordsOf(name);
      for (const word of words) this.words.add(word);
      for (const word of new Set([words[0] ?? '', words.at(-1) ?? ''])) file(this.byWord, word, name);
    }
  }

  has(name: string): boolean {
    return this.squeezed.has(name);
  }

  /** The names of which `name` may be a mistyping; the closest first. */
  slipsOf(name: string): string[] {
    const squeezed = squeeze(name);
    const alike = [-2, -1, 0, 1, 2].flatMap((change) => within(this.byShape, shapeOf(squeezed, change)));
    return closestFirst(
      name,
      alike.filter((other) => distance(squeezed, this.squeezed.get(other)!) <= 2 && isSlip(name, other)),
    );
  }

  /** Those too that differ by one word, and may be its new name. */
  nearMisses(name: string): string[] {
    const words = wordsOf(name);
    const renamed = [words[0] ?? '', words.at(-1) ?? '']
      .flatMap((word) => within(this.byWord, word))
      .filter((other) => differsByOneWord(words, wordsOf(other)));
    return closestFirst(name, [...new Set([...this.slipsOf(name), ...renamed])]);
  }

  /** Whether `name` can only be meant for `other`. `setSize` is a letter from `getSize`, but is made of real words. */
  isSurelyFor(name: string, other: string): boolean {
    return (
      isSlip(name, other) &&
      (!isMisspelt(name, other) ||
        (name.length >= 6 &&
          wordsOf(name).some((word) => !this.words.has(word) && !wordsOf(other).includes(word))))
    );
  }

  nearestTo(name: string): string | undefined {
    return standingOut(name, this.nearMisses(name));
  }
}

/** The first of `alike`, unless the next is as close to `name`. */
export function standingOut(name: string, [nearest, rival]: readonly string[]): string | undefined {
  return nearest && rival && distance(name, nearest) === distance(name, rival) ? undefined : nearest;
}

/** Whether the two differ only in case, in separators, or by a stray letter or two. A different number is no slip. */
export function isSlip(name: string, other: string): boolean {
  const [a, b] = [squeeze(name), squeeze(other)];
  // A private name, or a class, is not what a mistyped function stands for.
  const opening = (text: string): string | undefined => /_*[\p{L}\p{N}]/u.exec(text)?.[0];
  if (name === other || (opening(name) !== opening(other) && name.toLowerCase() !== other.toLowerCase()))
    return false;
  const isTransposed =
    a.length === b.length && a.length >= 6 && [...a].sort().join() === [...b].sort().join();
  const most = a.length >= 14 || a === `${b}es` || isTransposed ? 2 : a.length >= 4 ? 1 : 0;
  return distance(a, b) <= most && a.replace(/\D/g, '') === b.replace(/\D/g, '');
}

/** Whether a slip is in the letters themselves, unlike a plural or another style, which a writer may well choose. */
export function isMisspelt(name: string, slip: string): boolean {
  const [a, b] = [name, slip].map((text) =>
    wordsOf(text)
      .map((word) => word.replace(/e?s$|e$/, ''))
      .join(''),
  );
  return a !== b && name.toLowerCase() !== slip.toLowerCase();
}

const squeeze = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const shapeOf = (squeezed: string, change = 0): string => `${squeezed[0]}${squeezed.length + change}`;

const closestFirst = (name: string, names: string[]): string[] =>
  names.sort((a, b) => distance(name, a) - distance(name, b));

function file(shelves: Map<string, string[]>, key: string, name: string): void {
  if (!shelves.get(key)?.push(name)) shelves.set(key, [name]);
}

/** Among more names of one shape than this, a likeness is chance. */
const MOST_ALIKE = 2000;

function within(shelves: ReadonlyMap<string, string[]>, key: string): string[] {
  const names = shelves.get(key) ?? [];
  return names.length > MOST_ALIKE ? [] : names;
}

/** One word is added, dropped or replaced, and at least two others keep their order. */
function differsByOneWord(a: readonly string[], b: readonly string[]): boolean {
  const shared = a.filter((word) => b.includes(word));
  const isInOrder = shared.join() === b.filter((word) => a.includes(word)).join();
  return isInOrder && shared.length >= 2 && shared.length === Math.max(a.length, b.length) - 1;
}
