import { distance } from 'fastest-levenshtein';
import { wordsOf } from '../../language/terms.js';

/** The known name that `name` most looks like a slip or an old form of, if one stands out. */
export function nearestTo(name: string, known: Iterable<string>): string | undefined {
  const [nearest, rival] = nearMisses(name, known);
  return nearest && rival && distance(name, nearest) === distance(name, rival) ? undefined : nearest;
}

/** The names that differ from `name` by a letter or two, or by one word; the closest first. */
export function nearMisses(name: string, known: Iterable<string>): string[] {
  const words = wordsOf(name);
  const [first, last] = [words[0] ?? '', words.at(-1) ?? ''];
  const slip = name.length >= 10 ? 2 : name.length >= 5 ? 1 : 0;
  const isNear = (other: string): boolean => {
    if (name.replace(/\d+$/, '') === other) return false;
    if (Math.abs(other.length - name.length) <= slip && distance(name, other) <= slip) return true;
    const lower = other.toLowerCase();
    return (lower.includes(first) || lower.includes(last)) && differsByOneWord(words, wordsOf(other));
  };
  return [...new Set(known)]
    .filter((other) => other !== name && isNear(other))
    .sort((a, b) => distance(name, a) - distance(name, b));
}

/** One word is added, dropped or replaced, and the others keep their order. */
function differsByOneWord(a: readonly string[], b: readonly string[]): boolean {
  const shared = a.filter((word) => b.includes(word));
  const isInOrder = shared.join() === b.filter((word) => a.includes(word)).join();
  const isExtended = b.length === 1 && a[0] === b[0];
  return (
    isInOrder && shared.length === Math.max(a.length, b.length) - 1 && (shared.length >= 2 || isExtended)
  );
}
