import { termsOf } from '../../language/terms.js';
import { isIdentifier, tokensOf } from '../../language/words.js';
import { findQuantities, type Measure } from '../../language/quantities.js';
import { VARIANTS } from './scope.js';
import type { Statement } from './statement.js';

/** The parts of a sentence about software that decide whether it can clash with another. */
export interface Reading {
  /** Without quantities, and without the words that `bound` and `denials` stand for. */
  readonly terms: ReadonlySet<string>;
  readonly subject: readonly string[];
  readonly isSelfContained: boolean;
  /** Terms of names, code, plans and platforms, which pick out a case. */
  readonly cases: readonly string[];
  /** Terms of phrases such as "for images". */
  readonly qualifiers: readonly string[];
  readonly conditions: string;
  readonly bound: 'most' | 'least' | 'none';
  readonly denials: number;
  readonly quantities: readonly Measure[];
  /** For "The format is JSON", where there is room for one value: the words up to it, and the value. */
  readonly frame: string;
  readonly value: string;
  /** The term of a plain word after "is" or "are". */
  readonly quality: string | undefined;
  /** An example or a piece of history, which does not say how things are. */
  readonly isExample: boolean;
}

const readings = new WeakMap<Statement, Reading>();

export function readingOf(statement: Statement): Reading {
  if (!readings.has(statement)) readings.set(statement, read(statement));
  return readings.get(statement)!;
}

function read({ text, subject, opening, borrowed, scope }: Statement): Reading {
  const [, frame = '', value = ''] = SINGLE_VALUED.exec(text) ?? [];
  const conditions = [opening, ...(text.match(CONDITION) ?? [])].join(' ');
  const terms = plainTerms(text);
  const names = termsOf(
    tokensOf(text)
      .filter((word, index) => isIdentifier(word) || (index > 0 && /\p{Lu}/u.test(word)))
      .join(' '),
  );
  const item = plainTerms(scope.item.split('\n').at(-1) ?? '');
  const ownSubject = plainTerms(subject);
  return {
    terms: new Set([...terms, ...(ownSubject.length > 0 ? ownSubject : item)]),
    subject: ownSubject.length > 0 ? ownSubject : item,
    isSelfContained: !borrowed && !/default|value|option/i.test(subject),
    cases: terms.filter((term) => names.includes(term) || (VARIANTS.has(term) && !ownSubject.includes(term))),
    qualifiers: plainTerms((text.match(QUALIFIER) ?? []).join(' ')),
    conditions: [
      ...plainTerms(conditions),
      ...(conditions.match(/\d+|\b(?:not|no|otherwise|without|false)\b/gi) ?? []),
    ].join(),
    bound: LEAST.test(text) ? 'least' : MOST.test(text) ? 'most' : 'none',
    denials: text.match(DENIAL)?.length ?? 0,
    quantities: [
      ...findQuantities(text.replace(/\bone\b(?! (?:second|minute|hour|day|week|month|year))/gi, '')),
      ...(text.match(VERSION) ?? []).map(versionAsMeasure),
    ],
    frame: plainTerms(frame).join(),
    value,
    quality: borrowed ? undefined : termsOf(QUALITY.exec(text)?.[1] ?? '')[0],
    isExample: EXAMPLE.test(text),
  };
}

const versionAsMeasure = (version: string): Measure => ({
  amount: version.split('.').reduce((sum, part) => sum * 1000 + Number(part), 0),
  unit: null,
});

function plainTerms(text: string): string[] {
  const words = findQuantities(text).reduceRight(
    (rest, { span }) => rest.slice(0, span.start) + rest.slice(span.end),
    text,
  );
  const plain = words
    .replace(/\btimes? out\b/gi, 'timeout')
    .replace(/\bkept\b/g, 'keep')
    .replace(/n['’]t\b/g, '');
  return termsOf(plain).filter((term) => !/^\d/.test(term) && !FILLERS.has(term));
}

const FILLERS = new Set(
  termsOf(`always never cannot default limit maximum max minimum min least cap exceed larger longer bigger size
    currently set value remember note enable disable off true false required optional allow accept`),
);
const MOST =
  /\b(?:limit\w*|max|maximum|at most|up to|capped|exceed\w*|(?:larger|longer|bigger|more) than)\b/i;
const LEAST = /\b(?:min|minimum|at least|or (?:later|newer|higher|more))\b/i;
const DENIAL = /\b(?:not|no|never|cannot|disabled|off|false|optional)\b|n['’]t\b/gi;
const CONDITION =
  /\b(?:if|when|whenever|unless|otherwise|while|except|until|depending|since)\b.*?(?:[,;]|$)/gi;
const QUALIFIER = /\b(?:for|on|in|with|per|from) [\w-]+(?: [\w-]+){0,2}/gi;
const EXAMPLE =
  /\b(?:e\.?g\b|example|for instance|this (?:will|would)|previously|used to|formerly|no longer|now)\b|[=[\]{}|]|:$|:\/\//i;
const QUALITY = /\b(?:is|are) (\p{Ll}+)(?:\.| by default\.)$/u;
const VERSION = /\b\d+\.\d+\.\d+\b/g;
const SINGLE_VALUED = new RegExp(
  '^((?:The default [^,:;]{1,50}? is' +
    '|The [^,:;]{0,40}?(?:format|algorithm|language|encoding|licen[cs]e|region|level|directory|folder|database|protocol|name) is' +
    '|[^,:;]{1,60}? (?:defaults to|runs? every|(?:is|are) (?:written in|(?:licensed|released) under|(?:stored|saved|hosted) in|encrypted with|encoded as))' +
    ')) (?!not\\b)((?:the )?\\S+(?: \\S+)?)$',
  'i',
);
