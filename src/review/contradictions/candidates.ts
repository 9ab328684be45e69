import type { Statement } from './statement.js';

// Each statement costs at most RAREST * NEWEST look-ups and SHORTLIST comparisons, however many there are.
const RAREST = 12;
const NEWEST = 48;
const SHORTLIST = 16;

/** Retrieves, for each statement, the earlier ones that share most words with it. */
export class Candidates {
  private readonly postings = new Map<string, Statement[]>();

  /** Statements come in reading order. */
  add(statement: Statement): Statement[] {
    const lists = keysOf(statement).map(
      (key) => this.postings.get(key) ?? this.postings.set(key, []).get(key)!,
    );
    const hits = new Map<Statement, number>();
    for (const list of lists
      .filter(({ length }) => length > 0)
      .sort((a, b) => a.length - b.length)
      .slice(0, RAREST)) {
      for (const other of list.slice(-NEWEST))
        hits.set(other, (hits.get(other) ?? 0) + 1 / Math.sqrt(list.length));
    }
    for (const list of lists) list.push(statement);
    return [...hits]
      .sort(([, a], [, b]) => b - a)
      .slice(0, SHORTLIST)
      .map(([other]) => other);
  }
}

/**
 * Numbers are left out, since they are what differs. Pairs of terms stay rare where single ones are common, and the
 * whole wording finds its twin however many similar sentences lie between them.
 */
function keysOf({ terms }: Statement): string[] {
  const words = [...terms].filter((term) => !/^\d/.test(term));
  return [
    `= ${words.join(' ')}`,
    ...words,
    ...words.slice(1).map((word, index) => `${words[index]} ${word}`),
  ];
}
