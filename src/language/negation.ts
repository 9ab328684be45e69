// Profiles are fitted on what this writes, so a change of its output calls for fitting them again.
import { findDenials } from './denial.js';
import { has, isBaseForm, isPast, isPlural, isVerb, mainClause } from './grammar.js';
import type { Token } from './tagger.js';

/** Under one of these, "not" would deny something else: "some birds do not fly" agrees with "some birds fly". */
const QUANTIFIER =
  /^(?:some\w*|any\w*|all|every\w*|each|both|many|most|several|few|only|also|still|often|always|usually)$/;

/** Adds or removes "not" at the main verb; null where that might not be the negation. */
export function negateByRule(statement: string): string | null {
  const { subject, predicate } = mainClause(statement);
  const [verb, next] = predicate;
  if (!verb || !next || subject.length === 0 || statement.endsWith('?')) return null;
  const [before, after] = [statement.slice(0, verb.start), statement.slice(verb.end)];
  const isQuantified = [...before.split(/\W+/), next.text].some((word) =>
    QUANTIFIER.test(word.toLowerCase()),
  );
  if (isQuantified || hasSecondClause(predicate)) return null;

  const [denial, ...others] = findDenials(statement);
  if (denial) {
    const isAtVerb = verb.pos === 'AUX' && /^(?:not|never)$/.test(next.lemma) && others.length === 0;
    const affirmed = /^(?:ca|wo|sha)$/.test(verb.text) ? verb.lemma : verb.text;
    return isAtVerb ? before + affirmed + statement.slice(next.end) : null;
  }
  if (isAuxiliary(predicate)) return `${before}${verb.text}${verb.text === 'can' ? '' : ' '}not${after}`;
  return `${before}${formOfDo(verb, subject)} not ${verb.lemma}${after}`;
}

function hasSecondClause(predicate: readonly Token[]): boolean {
  const joint = predicate.findIndex(({ text, pos }) => pos === 'CCONJ' || /^[,;.]$/.test(text));
  return joint >= 0 && predicate.slice(joint).some((token) => isVerb(token));
}

/** "Has" and "does" are auxiliaries only before another verb. */
function isAuxiliary([verb, ...rest]: readonly Token[]): boolean {
  if (!/^(?:have|do)$/.test(verb!.lemma)) return verb!.pos === 'AUX';
  return isVerb(rest.find((token) => !has(token, 'ADV')));
}

/** "Cut" is in the past after "Ove", and in the present after "scissors". */
function formOfDo(verb: Token, subject: readonly Token[]): string {
  if (isPast(verb)) return 'did';
  if (!isBaseForm(verb) && verb.text.endsWith('s')) return 'does';
  return subject.some((word) => isPlural(word) || has(word, 'CCONJ', 'PRON')) ? 'do' : 'did';
}
