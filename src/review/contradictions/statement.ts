import type { Claim } from '../../claims/claim.js';
import { contextOf } from '../../claims/context.js';
import { leansOnContext, standAloneByGrammar } from '../../claims/stand-alone.js';
import { triage } from '../../claims/triage.js';
import type { ProseDocument, Sentence } from '../../documents/document.js';
import { mainClause } from '../../language/grammar.js';
import { tag } from '../../language/tagger.js';
import { termsOf } from '../../language/terms.js';
import { itemFinder } from './items.js';

/** A claim as it is compared with others. It takes no model to make one, so a review of changed lines stays small. */
export interface Statement {
  readonly claim: Claim;
  readonly text: string;
  readonly terms: ReadonlySet<string>;
  /** The option, function, release, table row or comment that it describes. Empty for running text. */
  readonly item: string;
  /** The terms of its subject. */
  readonly subject: readonly string[];
}

/** In characters; two such fit into the verifier together. */
const LONGEST_STATEMENT = 600;
const LONGEST_CONTEXT = 200;

const itemFinders = new WeakMap<ProseDocument, (sentence: Sentence) => string>();

/** Null for a claim that nothing can contradict, such as an opinion or a fragment. */
export function statementOf(claim: Claim): Statement | null {
  const { document, sentence } = claim;
  if (sentence.text.length > LONGEST_STATEMENT) return null;
  const text = standAloneByGrammar(sentence.text, contextOf(document, sentence));
  if (triage(text).kind === 'unverifiable') return null;
  if (!itemFinders.has(document)) itemFinders.set(document, itemFinder(document));
  const item = itemFinders.get(document)!(sentence);
  const { subject, predicate } = mainClause(text);
  // Nothing shows what "Defaults to 5" is about, unless it stands under an item.
  if (subject.length === 0 && !item && (predicate.length > 0 || tag(text)[0]?.pos !== 'DET')) return null;
  return {
    claim,
    text,
    terms: new Set(termsOf(text)),
    item,
    subject: subject.flatMap((word) => termsOf(word.text)),
  };
}

/** Sentences about two items are not, nor is one about an item with running text that does not name it. */
export function areComparable(a: Statement, b: Statement): boolean {
  if (a.text === b.text) return false;
  const names = (one: Statement, { item }: Statement): boolean =>
    !one.item && termsOf(item.split('\n').at(-1)!).every((term) => one.terms.has(term));
  return a.item === b.item || names(a, b) || names(b, a);
}

/**
 * Each with its heading where they differ, since "The limit" under another heading may be another limit. One that
 * still opens with "It" comes after the sentence before it.
 */
export function wordingsOf(a: Statement, b: Statement): [string, string] {
  const [ofA, ofB] = [a, b].map(({ claim }) => claim.sentence.outline.at(-1));
  const wording = ({ text, claim }: Statement, heading: string | undefined, other: Statement): string => {
    const before = leansOnContext(text) ? contextOf(claim.document, claim.sentence).before.at(-1) : undefined;
    const isUseful =
      before !== undefined && before !== other.claim.sentence.text && before.length < LONGEST_CONTEXT;
    return `${ofA === ofB || heading === undefined ? '' : `${heading}: `}${isUseful ? `${before} ` : ''}${text}`;
  };
  return [wording(a, ofA, b), wording(b, ofB, a)];
}
