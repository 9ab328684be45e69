import { hasName } from '../reasoning/report/difficulty.js';
import { termsOf } from '../language/terms.js';
import type { ProseDocument, Sentence } from '../documents/document.js';
import { isDocument, languageOf } from '../documents/languages.js';
import { splitAtSubject } from '../language/grammar.js';
import { findReference, withoutConnective } from '../language/reference.js';
import { isIdentifier, isPastTense, tokensOf } from '../language/words.js';

/**
 * Tells which sentences describe the software that their document is about. No model remembers that software, so
 * only evidence may refute them. In a technical document the doubt goes to the project.
 */
export function projectSentences(document: ProseDocument): (sentence: Sentence) => boolean {
  const showsCode = showsSoftware(document);
  const technical = showsCode || speaksOfSoftware(document);
  const title = document.sentences.find(({ role }) => role === 'heading')?.text ?? '';
  const code = document.mentions.filter(({ kind }) => kind === 'code').map(({ text }) => text);
  const ownWords = new Set(technical ? termsOf([title, ...code].join(' ')) : []);
  return ({ text, outline, role }) => {
    if (hasCode(text) || ABOUT_ITSELF.test(text)) return true;
    if (!technical || COMMON_KNOWLEDGE.test(text)) return false;
    // With only its vocabulary to go by, a text in the past tense is a history of computing.
    if (!showsCode && isHistory(text)) return false;
    return (
      outline.some(hasCode) ||
      (!hasName(text) && (role === 'cell' || lacksOwnSubject(withoutConnective(text)))) ||
      splitAtSubject(withoutConnective(text)).subject === '' ||
      /\b(?:you|your|we|our|this|these)\b|^(?:it|its|they)\b/i.test(text) ||
      termsOf(text)
        .filter((word) => !/^\d/.test(word))
        .some((stem) => ownWords.has(stem) || SOFTWARE_STEMS.has(stem))
    );
  };
}

/** It shows code, is named like a project's own files, or is itself source code. */
function showsSoftware({ path, mentions }: ProseDocument): boolean {
  return (
    mentions.some(({ kind }) => kind !== 'link') ||
    /(?:^|[\\/])(?:readme|changelog|changes|contributing)(?:\.\w+)?$/i.test(path) ||
    isSourceCode(path)
  );
}

export const isSourceCode = (path: string): boolean => languageOf(path) !== undefined && !isDocument(path);

/** "The solver" and "Nothing" mean something only beside the text around them. */
function lacksOwnSubject(text: string): boolean {
  return (
    findReference(text) !== null ||
    /^(?:Nothing|Everything|None|Neither|Otherwise|That|Those|Which|What|Whether|Some (?:are|of))\b/.test(
      text,
    )
  );
}

function isHistory(text: string): boolean {
  const verb =
    splitAtSubject(withoutConnective(text))
      .rest.split(' ')
      .find((word) => !/^(?:also|later|then)$/.test(word)) ?? '';
  return /^(?:was|were|had)$/.test(verb) || isPastTense(verb);
}

function speaksOfSoftware({ sentences }: ProseDocument): boolean {
  const sample = sentences.slice(0, 200);
  const aboutSoftware = sample.filter(
    ({ text }) => hasCode(text) || termsOf(text).some((word) => CORE_STEMS.has(word)),
  );
  return aboutSoftware.length * 3 >= sample.length;
}

export function hasCode(text: string): boolean {
  return /(?:^|\s)--?[a-z][\w-]+|\w\(\)|\w\([\w[{]|[{}]|=>/.test(text) || tokensOf(text).some(isIdentifier);
}

const ABOUT_ITSELF =
  /\b(?:by default|defaults? to|the default|this (?:library|package|module|project|tool|extension|plugin|repository|option|function|method|class|command))\b/i;

/** What a widely known technology is, and its history, as opposed to what the project does with it. */
const COMMON_KNOWLEDGE = new RegExp(
  String.raw`^(?:The )?(?:ASCII|C|C#|C\+\+|CSS|DNS|Git|Go|HTML|HTTPS?|Java|JavaScript|JSON|Linux|Node\.js|PHP|Python|Ruby|Rust|SQL|TCP|TypeScript|UDP|Unicode|Unix|Windows|XML)` +
    String.raw`(?: programming)?(?: language| kernel| protocol)? (?:stands for|is an? (?:[\w,-]+ ){0,3}(?:language|protocol|system|format)|was (?:first |originally )?(?:created|designed|developed|invented|released|written))\b`,
);

const CORE_STEMS = new Set(
  termsOf(`api app async backend boolean browser byte cache callback cli config configure database debug default
    deprecated directory download endpoint file folder frontend gb http https install json kb login mb
    milliseconds npm parse parser password plugin retry runtime schema server socket timeout
    upload url username`),
);
const SOFTWARE_STEMS = new Set([
  ...CORE_STEMS,
  ...termsOf(`accept account add algorithm allow application argument array attribute automatically backup batch
    benchmark binary block branch buffer bug build bundle call change character check class client code command
    comment commit compatible compile component connection constructor content contribution convert copy create
    custom data delete dependency deploy disable document documentation editor element emit empty enable encode
    entry environment error event example exception execute exit export expression extension fail false fast
    feature fetch field filter fix flag format framework function handle header hook host implement import index
    input instance integer interface issue item job key library license limit line link list load lock log loop
    match maximum memory message method minimum mode model module name node null number object operation option
    output package page pass path pattern performance plan platform port print process program project promise
    property provide proxy query queue read record release remove render report repository request require
    resolve response result return route rule run save script send service session set size skip software source
    specify standard start state status store stream support syntax system table tag task template test text
    thread throw tool true type undefined update use user valid validate value variable version warning window
    work worker wrap write ms parameter string token`),
]);
