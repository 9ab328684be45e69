import { distance } from 'fastest-levenshtein';
import { addTo } from '../../core/multimap.js';
import { wordsOf } from '../../language/terms.js';

/** Known names, kept so that those like a given one are found without trying all. */
export class Spellings {
  private readonly names: ReadonlySet<string>;
  private readonly byShape = new Map<string, [name: string, squeezed: string][]>();
  private vocabulary?: { readonly byWord: Map<string, string[]>; readonly words: Set<string> };

  constructor(names: Iterable<string>) {
    this.names = new Set(names);
    for (const name of this.names) {
      const squeezed = squeeze(name);
      addTo(this.byShape, shapeOf(squeezed), [name, squeezed]);
    }
  }

  has(name: string): boolean {
    return this.names.has(name);
  }

  /** The names of which `name` may be a mistyping; the closest first. */
  slipsOf(name: string): string[] {
    const own = squeeze(name);
    // Two edits leave one of a name's thirds as it is, which is far quicker to look for than their distance.
    const third = Math.floor(own.length / 3);
    const [head, middle, tail] = [own.slice(0, third), own.slice(third, 2 * third), own.slice(2 * third)];
    const mayBeNear = (other: string): boolean =>
      other.startsWith(head) || other.endsWith(tail) || other.includes(middle);
    const slips: string[] = [];
    for (const change of [-2, -1, 0, 1, 2]) {
      for (const [other, squeezed] of within(this.byShape, shapeOf(own, change)))
        if (mayBeNear(squeezed) && distance(own, squeezed) <= 2 && isSlip(name, other)) slips.push(other);
    }
    return closestFirst(name, slips);
  }

  /** Those too that differ by one word, and may be its new name. */
  nearMisses(name: string): string[] {
    const words = wordsOf(name);
    const renamed = [words[0] ?? '', words.at(-1) ?? '']
      .flatMap((word) => within(this.wordsOfAll().byWord, word))
      .filter((other) => differsByOneWord(words, wordsOf(other)));
    return closestFirst(name, [...new Set([...this.slipsOf(name), ...renamed])]);
  }

  /** Whether `name` can only be meant for `other`. `setSize` is a letter from `getSize`, but is made of real words. */
  isSurelyFor(name: string, other: string): boolean {
    return (
      isSlip(name, other) &&
      (!isMisspelt(name, other) || (name.length >= 6 && this.oddWordsOf(name, other).length > 0))
    );
  }

  /** The words of `name` that neither `other` nor any known name has. */
  oddWordsOf(name: string, other: string): string[] {
    return wordsOf(name).filter(
      (word) => !wordsOf(other).includes(word) && !this.wordsOfAll().words.has(word),
    );
  }

  nearestTo(name: string): string | undefined {
    return standingOut(name, this.nearMisses(name));
  }

  private wordsOfAll(): NonNullable<Spellings['vocabulary']> {
    if (this.vocabulary) return this.vocabulary;
    this.vocabulary = { byWord: new Map(), words: new Set() };
    for (const name of this.names) {
      const words = wordsOf(name);
      for (const word of words) this.vocabulary.words.add(word);
      for (const word of new Set([words[0] ?? '', words.at(-1) ?? '']))
        addTo(this.vocabulary.byWord, word, name);
    }
    return this.vocabulary;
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

/** Among more names of one shape than this, a likeness is chance. */
const MOST_ALIKE = 2000;

function within<T>(shelves: ReadonlyMap<string, T[]>, key: string): T[] {
  const names = shelves.get(key) ?? [];
  return names.length > MOST_ALIKE ? [] : names;
}

/** One word is added, dropped or replaced, and at least two others keep their order. */
function differsByOneWord(a: readonly string[], b: readonly string[]): boolean {
  const shared = a.filter((word) => b.includes(word));
  const isInOrder = shared.join() === b.filter((word) => a.includes(word)).join();
  return isInOrder && shared.length >= 2 && shared.length === Math.max(a.length, b.length) - 1;
}
