import { parentPort } from 'node:worker_threads';
import type { Span } from '../../core/places.js';
import type { ProseDocument } from '../../documents/document.js';
import { readDocument, readSelection } from '../../documents/read.js';
import { describeFailure, type Failure } from '../../core/errors.js';
import { convertBytes, type Conversion } from './conversions.js';

export type ReaderRequest = TextRequest | Conversion;

interface TextRequest {
  readonly path: string;
  readonly text: string;
  readonly languageId?: string;
  readonly selection?: Span;
}

export type ReaderReply =
  | { readonly kind: 'part'; readonly part: Partial<Pick<ProseDocument, 'sentences' | 'mentions'>> }
  | { readonly kind: 'document'; readonly notices: readonly string[]; readonly masked?: string }
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'failure'; readonly failure: Failure };

/** The client asks for each reply, since Node would otherwise unpack all that wait without a pause. */
export type ReaderMessage = ReaderRequest | 'next';

const PART = 2000;
let replies: AsyncIterator<ReaderReply> | undefined;

parentPort?.on('message', async (message: ReaderMessage) => {
  if (message !== 'next') replies = 'bytes' in message ? answerConversion(message) : answer(message);
  parentPort?.postMessage((await replies?.next())?.value);
});

async function* answerConversion(conversion: Conversion): AsyncGenerator<ReaderReply> {
  try {
    yield { kind: 'text', text: await convertBytes(conversion) };
  } catch (error) {
    yield { kind: 'failure', failure: { code: 'unconvertible', message: (error as Error).message } };
  }
}

async function* answer({ path, text, languageId, selection }: TextRequest): AsyncGenerator<ReaderReply> {
  try {
    if (selection)
      return yield { kind: 'text', text: await readSelection(path, text, selection, languageId) };
    const document = await readDocument(path, text, languageId);
    for (const field of ['sentences', 'mentions'] as const) {
      for (let at = 0; at < document[field].length; at += PART) {
        yield { kind: 'part', part: { [field]: document[field].slice(at, at + PART) } };
      }
    }
    yield {
      kind: 'document',
      notices: document.notices,
      masked: document.text === text ? undefined : document.text,
    };
  } catch (error) {
    yield { kind: 'failure', failure: describeFailure(error) };
  }
}
