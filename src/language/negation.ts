// Profiles are fitted on what this writes, so a change of its output calls for fitting them again.

const AUXILIARY =
  /^(?<subject>.+?) (?:(?<verb>is|are|was|were|can|could|will|would|(?:has|have|had)(?= (?:not|never|been)\b)|(?:do|does|did)(?= not\b|n['’]t))(?<denial> not(?! only)| never|n['’]t|not|(?<=can)['’]t)?) (?<rest>.+)$/;
/** A subject with a clause, a verb or a quantifier in it, where "not" after the first auxiliary would deny something else. */
const UNSAFE_SUBJECT =
  /[,;:"]|\b(?:that|which|who|whom|when|where|while|if|because|although|since|and|but|to|it|he|she|they|some|all|every\w*|no|none|not|many|few|only|has|have|had|an?(?<!^an?)|the(?<!^the|of the|in the))\b|\b[a-z]+ed\b/i;
const UNSAFE_REST =
  /^(?:also|still|only|often|sometimes|no|neither|both|always|usually)\b|[,;] |\b(?:not|never|but|only if|and (?:is|are|was|were|can|has|have))\b/;

/** Adds or removes "not" after the first auxiliary verb; null where that might not be the negation. */
export function negateByRule(statement: string): string | null {
  const { subject, verb, denial, rest } = AUXILIARY.exec(statement)?.groups ?? {};
  if (!subject || !verb || !rest) return null;
  if (subject.split(' ').length > 6 || UNSAFE_SUBJECT.test(subject) || UNSAFE_REST.test(rest)) return null;
  if (denial) return `${subject} ${verb} ${rest}`;
  return `${subject} ${verb === 'can' ? 'cannot' : `${verb} not`} ${rest}`;
}
