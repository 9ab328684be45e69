import { has } from '../../language/grammar.js';
import { findReference } from '../../language/reference.js';
import { tag } from '../../language/tagger.js';
import { coverage, termsOf } from '../../language/terms.js';
import type { Passage } from '../passage.js';

/** The passages that the verifier reads together, in their documents' order. */
export type Window = readonly Passage[];

/** The verifier misses a detail in a long premise, and a short one may lack it, so it reads one of each. */
const NARROW = { passages: 3, characters: 600 };
const WIDE = { passages: 6, characters: 1300 };
export const MOST_PASSAGES = WIDE.passages;

/** `ranked` has the best first. In the wide window, one of the best that opens with "It" brings the one before it. */
export function windowsOf(ranked: readonly Passage[]): { narrow: Window; wide: Window } {
  const best = ranked.slice(0, NARROW.passages);
  const antecedents = best.flatMap(({ text, document, position }) => {
    const reference = findReference(text);
    return reference && reference.kind !== 'description' ? (document[position - 1] ?? []) : [];
  });
  return {
    narrow: fill(best, NARROW.characters),
    wide: fill([...new Set([...best, ...antecedents, ...ranked.slice(0, WIDE.passages)])], WIDE.characters),
  };
}

function fill(passages: readonly Passage[], characters: number): Window {
  const taken: Passage[] = [];
  let room = characters;
  for (const passage of passages) {
    if (taken.length > 0 && passage.text.length > room) continue;
    taken.push(passage);
    room -= passage.text.length;
  }
  return inOrder(taken);
}

/** Documents come as they first do in `passages`. */
function inOrder(passages: readonly Passage[]): Window {
  const place = ({ document }: Passage): number => passages.findIndex((one) => one.document === document);
  return passages.toSorted((a, b) => place(a) - place(b) || a.position - b.position);
}

/** A passage with less of a statement's words is seldom all that it rests on. */
export const mayStateAlone = ({ terms }: Passage, statement: string): boolean =>
  coverage([...new Set(termsOf(statement))], terms) >= 0.6;

const DETAILS = { passages: 2, characters: 300 };

/**
 * Adds short passages of `best`'s document for names and numbers that the window lacks. A dateline or a byline means
 * too little to be ranked, and yet is what "in 2016" rests on.
 */
export function withDetails(window: Window, best: Passage, statement: string): Window {
  const details = tag(statement).flatMap((token) => (has(token, 'PROPN', 'NUM') ? termsOf(token.text) : []));
  const taken = [best, ...window.filter((passage) => passage !== best)];
  for (let added = 0; added < DETAILS.passages; added++) {
    const missing = [...new Set(details)].filter((term) => !taken.some(({ terms }) => terms.has(term)));
    const gain = ({ terms }: Passage): number => missing.filter((term) => terms.has(term)).length;
    const distance = ({ position }: Passage): number => Math.abs(position - best.position);
    const [next] = best.document
      .filter((passage) => passage.text.length < DETAILS.characters && gain(passage) > 0)
      .sort((a, b) => gain(b) - gain(a) || distance(a) - distance(b));
    if (!next) break;
    taken.push(next);
  }
  return inOrder(taken);
}

/** Each heading is given where it first applies. */
export function premiseOf(window: Window): string {
  return window
    .map(({ headings, text }, at) => {
      const fresh = headings.filter((heading, level) => window[at - 1]?.headings[level] !== heading);
      return [...fresh, text].join(': ');
    })
    .join(' ');
}
