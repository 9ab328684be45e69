import * as vscode from 'vscode';
import type { Claim } from '../../claims/claim.js';
import type { Span } from '../../core/places.js';
import type { ProseDocument, Sentence } from '../../documents/document.js';
import { sentenceAt } from '../../documents/read.js';
import { cleanClaim } from '../../claims/clean.js';
import { MaieuticError } from '../../core/errors.js';
import type { Version } from '../follow/version.js';
import type { Host } from '../host.js';
import { fileOf, pathOf, uriOf } from '../workspace-folder.js';
import { anchorOf } from './anchor.js';
import type { Place } from './check.js';

/** What one check is about. */
export interface Subject {
  /** As the document stood when the user asked. */
  readonly claim: Claim;
  readonly uri?: vscode.Uri;
  /** The version that the claim's span is of. Absent for a claim that stands in no document. */
  readonly version?: Version;
}

/** The selected prose, or with an empty selection the sentence at the cursor. Throws where there is no claim. */
export async function subjectAt(
  document: vscode.TextDocument,
  selection: Span,
  host: Host,
  signal: AbortSignal,
): Promise<Subject> {
  const { uri, languageId } = document;
  const version = await host.texts.read(pathOf(uri), { text: document.getText(), languageId }, signal);
  return subjectIn(version, selection, host, signal);
}

/** A past claim: in its text if that is still there, and otherwise as it was worded. */
export async function subjectAgain(
  claim: string,
  place: Place | undefined,
  host: Host,
  signal: AbortSignal,
): Promise<Subject> {
  const anchor = place && (await anchorOf(place, host.texts));
  return anchor
    ? subjectIn(anchor.version, anchor.span, host, signal)
    : subjectOf(claim, place && vscode.Uri.parse(place.uri));
}

async function subjectIn(
  version: Version,
  selection: Span,
  host: Host,
  signal: AbortSignal,
): Promise<Subject> {
  const { text, languageId } = version;
  const uri = uriOf(version.path);
  const path = pathOf(fileOf(uri));
  // Evidence knows a notebook's cell by its file.
  const prose = path === version.path ? version.document : { ...version.document, path };
  const span = trimmed(text, selection);
  const sentence =
    span.start === span.end
      ? sentenceAtCursor(prose, selection.start)
      : asSentence(prose, span, await (await host.reader()).selection(path, text, span, languageId, signal));
  cleanClaim(sentence.text);
  return { claim: { document: prose, sentence }, uri, version };
}

/** A claim that stands in no document. */
function subjectOf(text: string, uri?: vscode.Uri): Subject {
  const document = { path: '', text, sentences: [], mentions: [], notices: [] };
  return { claim: { document, sentence: asSentence(document, { start: 0, end: text.length }, text) }, uri };
}

function sentenceAtCursor(document: ProseDocument, cursor: number): Sentence {
  // A cursor often rests among the spaces or the markup at either end of a sentence.
  const isNear = ({ span }: Sentence): boolean =>
    /^[^\p{L}\p{N}\r\n]*$/u.test(
      cursor < span.start ? document.text.slice(cursor, span.start) : document.text.slice(span.end, cursor),
    );
  const neighbours = [
    document.sentences.findLast(({ span }) => span.end < cursor),
    document.sentences.find(({ span }) => span.start > cursor),
  ];
  const sentence = sentenceAt(document, cursor) ?? neighbours.find((near) => near && isNear(near));
  if (sentence) return sentence;
  throw new MaieuticError(
    'empty-claim',
    'There is no sentence at the cursor. Put the cursor in a sentence of prose, or select the claim.',
  );
}

/** A selection of exactly one sentence is that sentence. Any other takes its surroundings from the first it touches. */
function asSentence({ sentences }: ProseDocument, span: Span, text: string): Sentence {
  const first = sentences.find(
    (sentence) => sentence.span.end > span.start && sentence.span.start < span.end,
  );
  if (first?.text === text) return first;
  return { block: 0, role: 'body', outline: [], ...first, text, span };
}

function trimmed(text: string, { start, end }: Span): Span {
  const selected = text.slice(start, end);
  const from = start + selected.length - selected.trimStart().length;
  return { start: from, end: from + selected.trim().length };
}
