import type { ProseDocument, Sentence } from '../../documents/document.js';
import { isSourceCode } from '../../documents/languages.js';
import { has, isPast, mainClause } from '../../language/grammar.js';
import { findReference, withoutConnective } from '../../language/reference.js';
import { coverage, termsOf } from '../../language/terms.js';
import { looksLikeCode } from '../../language/words.js';

/**
 * Whether a sentence describes the software that its document is about. No model remembers that software, so only
 * evidence may refute the sentence. In a technical document the doubt goes to the project.
 */
export function isAboutProject(document: ProseDocument, sentence: Sentence): boolean {
  if (!surveys.has(document)) surveys.set(document, survey(document));
  const { technical, showsCode, ownTerms, recurring } = surveys.get(document)!;
  const text = withoutConnective(sentence.text);
  if (showsCode(sentence)) return technical || !tellsOfPast(text);
  const isNamed = / \p{Lu}/u.test(text);
  // "The solver" means something only beside the text around it.
  const isLocal = !isNamed && findReference(text) !== null;
  if (!technical) return isLocal && speaksOfSoftware(text) && !tellsOfPast(text);
  const { subject } = mainClause(text);
  const nouns = subject.filter((word) => has(word, 'NOUN', 'PROPN'));
  if (nouns.length === 0 || nouns.some((noun) => termsOf(noun.text).some((term) => ownTerms.has(term))))
    return true;
  if (isNamed && tellsOfPast(text) && /\b(?:1\d|20)\d\d\b/.test(text)) return false;
  return isLocal || speaksOfSoftware(text) || coverage(termsOf(text), recurring) >= ON_TOPIC;
}

interface Survey {
  readonly technical: boolean;
  readonly showsCode: (sentence: Sentence) => boolean;
  /** What the project calls itself and its parts. */
  readonly ownTerms: ReadonlySet<string>;
  /** Terms that several sentences use. An aside on another subject has few of them. */
  readonly recurring: ReadonlySet<string>;
}

const surveys = new WeakMap<ProseDocument, Survey>();
const SURVEYED_SENTENCES = 1000;
/** The share of its sentences that must show code or speak of software for a document to be technical. */
const TECHNICAL = 0.2;
/** A block of code counts as so many sentences. */
const BLOCK_WEIGHT = 3;
/** The share of its terms that must recur for a sentence to be on its document's subject. */
const ON_TOPIC = 0.25;

function survey(document: ProseDocument): Survey {
  const sentences = document.sentences.slice(0, SURVEYED_SENTENCES);
  const code = document.mentions.filter(({ kind }) => kind !== 'link');
  const inline = code.filter(({ kind }) => kind === 'code');
  const middles = new Set(inline.map(({ span }) => Math.floor((span.start + span.end) / 2)));
  const showsCode = ({ text, span }: Sentence): boolean => {
    for (let offset = span.start; offset < span.end; offset++) if (middles.has(offset)) return true;
    return looksLikeCode(text);
  };
  const withCode = sentences.filter(showsCode).length;
  // Any text may have one word in code type, or tell the history of computing.
  const signs =
    (withCode > 1 ? withCode : 0) +
    sentences.filter((each) => !showsCode(each) && speaksOfSoftware(each.text) && !tellsOfPast(each.text))
      .length +
    BLOCK_WEIGHT * (code.length - inline.length);
  const isProjects = isProjectFile(document.path);
  const title = isProjects ? sentences.find(({ role }) => role === 'heading') : undefined;
  const [seen, recurring] = [new Set<string>(), new Set<string>()];
  for (const { text } of sentences) {
    for (const term of new Set(termsOf(text))) (seen.has(term) ? recurring : seen).add(term);
  }
  return {
    technical: isProjects || (signs > 0 && signs >= TECHNICAL * sentences.length),
    showsCode,
    ownTerms: new Set(
      [title, ...code.slice(0, SURVEYED_SENTENCES)].flatMap((part) => termsOf(part?.text ?? '')),
    ),
    recurring,
  };
}

function isProjectFile(path: string): boolean {
  return isSourceCode(path) || /(?:^|[\\/])(?:readme|changelog|changes|contributing)(?:\.\w+)?$/i.test(path);
}

function tellsOfPast(text: string): boolean {
  const { subject, predicate } = mainClause(text);
  return subject.length > 0 && isPast(predicate[0]!);
}

const speaksOfSoftware = (text: string): boolean => termsOf(text).some((term) => SOFTWARE.has(term));

/** A short page with no code has only its words to show what it is about. */
const SOFTWARE = new Set(
  termsOf(`api app async backend boolean browser byte cache callback cli config configure database debug default
    deprecated directory download endpoint file folder frontend gb http https install json kb login mb
    milliseconds npm parse parser password plugin retry runtime schema server socket timeout
    upload url username`),
);
