import { termsOf } from '../../language/terms.js';
import type { Claim } from '../../claims/claim.js';
import { withoutConnective } from '../../language/reference.js';
import type { ProseDocument } from '../../documents/document.js';
import { splitAtSubject } from '../../language/grammar.js';
import { scopeFinder, type Scope } from './scope.js';

/** A claim as it is compared with others. It takes no model to make one, so a review of changed lines stays small. */
export interface Statement {
  readonly claim: Claim;
  readonly text: string;
  readonly terms: ReadonlySet<string>;
  readonly opening: string;
  /** For "It" or "She", the subject of the sentences before. Empty where there is none. */
  readonly subject: string;
  /** The sentence does not name its subject itself. */
  readonly borrowed: boolean;
  readonly scope: Scope;
}

/** Claims come in reading order. */
export function* statementsOf(claims: Iterable<Claim>): Generator<Statement> {
  let earlier = { section: '', subject: '', name: '' };
  const scopes = new Map<ProseDocument, (claim: Claim) => Scope>();
  for (const claim of claims) {
    const scopeOf = scopes.get(claim.document) ?? scopeFinder(claim.document);
    scopes.set(claim.document, scopeOf);
    const section = [claim.document.path, ...claim.sentence.outline].join('\n');
    if (earlier.section !== section) earlier = { section, subject: '', name: '' };
    const text = withoutConnective(claim.sentence.text);
    const { opening, subject: written } = splitAtSubject(text);
    const borrowed = termsOf(written).length === 0 || /^(?:its|his|her|their|this|these)\b/i.test(written);
    let subject = written;
    if (borrowed) {
      const [word = '', ...rest] = written.split(' ');
      const referent = /^(?:s?he|his|her)$/i.test(word)
        ? earlier.name
        : /^(?:it|its|they|their)$/i.test(word)
          ? earlier.subject
          : '';
      subject = [referent, ...rest].join(' ').replace(/,.*/, '').trim();
    } else {
      earlier.subject = written;
      if (isName(written)) earlier.name = written;
    }
    yield { claim, text, terms: new Set(termsOf(text)), opening, subject, borrowed, scope: scopeOf(claim) };
  }
}

export const isName = (phrase: string): boolean =>
  /^(?!The |An? )\p{Lu}\S*(?<!['’]s)(?: (?:(?:of|de|van|von) )?\p{Lu}\S*(?<!['’]s))*$/u.test(phrase);
