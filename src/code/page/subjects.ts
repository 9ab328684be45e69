import { isIdentifier } from '../../language/words.js';
import { parseLiteral } from '../settings/literals.js';
import type { Heading, Line } from './page.js';

/** What a sentence may be about. */
export interface Subject {
  /** Perhaps qualified, as in `retry.limit`. */
  readonly name: string;
  /** Written as code, rather than a word that might be anything. */
  readonly isCode: boolean;
  /** Only a name that was mentioned before. */
  readonly isPassing?: boolean;
}

/**
 * The candidates for what the words at `offset` describe, likeliest first: a name just before them, the one that
 * opens the sentence or paragraph, the one that the list item, row or heading defines, and the last one mentioned.
 */
export function subjectsAt(line: Line, offset: number): Subject[] {
  const lead = line.marked.slice(Math.max(0, offset - 1000), offset);
  const adjacent = ADJACENT.exec(lead)?.slice(1).join('');
  const mentioned =
    [...line.before.map(({ marked }) => marked), lead].join(' ').match(/(?<=`)[\w$.-]+(?=`)/g) ?? [];
  const paragraph = [...(offset > 0 ? [line] : []), ...line.before.toReversed()];
  const [innermost, outer] = line.above;
  // An entry may have "(default: 5)" or "Default: 5" right after a name that it only mentions.
  const rest = line.marked.slice(offset);
  const isLabel = /^Defaults?\b/.test(rest) || (/[([]$/.test(lead) && /^[^()]*[)\]]\.?$/.test(rest));
  const isClosing = isLabel && !/default/i.test(lead);
  const isEntry = /^(?:`[^`]+`|[a-z]\w+(?: `[^`]+`)?)(?::| [-–—:(])/.test((line.before[0] ?? line).marked);
  const passing = mentioned.map(asCode).findLast((subject) => subject !== null);
  // In "new projects default to UTC" the sentence has a subject of its own.
  const isOfOthers = /^defaults? to/i.test(rest) && OWN_SUBJECT.test(lead);
  const subjects = [
    isClosing && isEntry ? null : asCode(adjacent),
    asCode(line.field),
    ...paragraph.map((one) => {
      const subject = definedBy(one);
      const isRemote = one !== line && !(isEntry && one === line.before[0]) && lead.split(' ').length > 6;
      return subject && isRemote ? { ...subject, isPassing: true } : subject;
    }),
    asCode(INTRODUCED.exec(lead)?.[1]),
    innermost && definedBy(innermost),
    // "Type: number" may stand between a default and its option.
    innermost && outer && LABEL.test(innermost.marked) ? definedBy(outer) : null,
    passing && { ...passing, isPassing: true },
  ].filter((subject) => !!subject);
  return isOfOthers ? subjects.map((subject) => ({ ...subject, isPassing: true })) : subjects;
}

/** The name that a heading, list item, row or sentence opens with, if it reads like the entry for that name. */
export function definedBy({ marked, sentence }: Heading): Subject | null {
  const { article, code, word, rest = '' } = OPENING.exec(marked)?.groups ?? {};
  if (code !== undefined) return asCode(code);
  if (word === undefined || article || LABEL.test(marked) || parseLiteral(word).kind !== 'computed')
    return null;
  const isCode = isIdentifier(word) || word.startsWith('--');
  if (isCode || /^\??(?:$|:| [-–—:=(<{[])/.test(rest) || (/^[a-z]/.test(word) && rest.startsWith(' `'))) {
    return { name: word, isCode };
  }
  return sentence.role === 'heading' && /^(?: [\w-]+){1,3}$/.test(rest)
    ? { name: marked, isCode: false }
    : null;
}

function asCode(code: string | undefined): Subject | null {
  const name = /^(?:-\w,? )?\[?((?:--|\$|\.)?[A-Za-z_][\w$.-]*)\]?(?:$|[ =:?[])/.exec(code ?? '')?.[1];
  return name && parseLiteral(name).kind === 'computed' && !TYPE.test(name) ? { name, isCode: true } : null;
}

const OPENING =
  /^(?:`?-\w`?(?:,| \/| or) )?(?<article>The |Option:? )?(?:`(?<code>[^`]+)`|\[?(?<word>(?:--)?[A-Za-z_](?:[\w$.-]*\w)?)\]?)(?<rest>.*)/;
const ADJACENT =
  /(?:`([^`]+)`|\b([a-z]+(?:_[a-z]|[A-Z])\w*))(?: (?:option|setting|parameter|argument|flag|property|field|variable))?(?:,? which(?: is)?(?: by)?| is| will|,| is set to)? [([]?$/;
const OWN_SUBJECT =
  /^(?!.*\b(?:it|this|that|which|they|these|option|setting|value|and|but|will)\b)[A-Z][a-z]+(?: [a-z]+){1,4} $/i;
const INTRODUCED = /`([^`]+)` (?:option|setting|parameter|argument)\b[^`]*$/;
const LABEL =
  /^(?:defaults?|type|note|warning|example|required|optional|returns?|values?|command line)\b(?![\w.-])/i;
const TYPE = /^(?:string|str|number|int|integer|float|boolean|bool|object|function|array)$/i;
