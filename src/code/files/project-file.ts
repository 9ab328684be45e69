import type { Span, Source } from '../../core/places.js';
import type { ProseDocument, Sentence } from '../../documents/document.js';
import { languageOf } from '../../documents/languages.js';
import { Positions } from '../../core/positions.js';
import { MaieuticError } from '../../core/errors.js';
import { loadParser } from '../../syntax/parser.js';
import { settingsIn } from '../declarations/settings.js';
import { signaturesIn, type Statement } from '../declarations/signatures.js';
import { entriesIn, settingsAmong, type Entry } from '../declarations/configuration.js';
import { configurationFormatOf, grammarOf, isPdf, isProduct, isProse, isSecretName } from './kinds.js';
import type { Setting } from '../declarations/setting.js';

export type ReadProse = (path: string, text: string) => Promise<ProseDocument>;

/** Larger code is generated, and parsing it would hold up the editor. */
const PARSE_LIMIT = 400_000;

/** One version of one file. It is parsed when a claim first leads to it, and only then. */
export class ProjectFile {
  private positions: Positions | undefined;
  private parsedEntries: Promise<Entry[]> | undefined;
  private parsedCode: Promise<{ settings: Setting[]; signatures: Statement[] }> | undefined;

  constructor(
    readonly path: string,
    /** The path from the project's root, with forward slashes. */
    readonly name: string,
    /** For a PDF, its pages with a form feed between them. */
    readonly text: string,
    /** Whether the user named it, or its folder, as a source. */
    readonly isSource: boolean,
  ) {}

  /** Whether its values are the product's own. */
  get hasSettings(): boolean {
    const isParsed = grammarOf(this.name) ?? configurationFormatOf(this.name);
    return !!isParsed && isProduct(this.name) && this.text.length <= PARSE_LIMIT;
  }

  async entries(): Promise<Entry[]> {
    const format = configurationFormatOf(this.name);
    return (this.parsedEntries ??= format ? entriesIn(this.text, format) : Promise.resolve([]));
  }

  async settings(): Promise<Setting[]> {
    const all = [...(await this.code()).settings, ...settingsAmong(await this.entries(), this.name)];
    return all.filter(
      ({ name, value }) => value.kind !== 'text' || !(isSecretName(name) || /:\/\/\S+@/.test(value.text)),
    );
  }

  async signatures(): Promise<Statement[]> {
    return (await this.code()).signatures;
  }

  /** Its prose, or its comments. */
  async sentences(read: ReadProse): Promise<readonly Sentence[]> {
    const isReadable = isProse(this.name) || languageOf(this.path) || (this.isSource && !this.hasSettings);
    if (!isReadable || (grammarOf(this.name) && this.text.length > PARSE_LIMIT)) return [];
    return read(this.path, this.text).then(({ sentences }) => sentences, orElse([]));
  }

  /** A PDF has no lines, so its pages stand in for them. */
  sourceOf(span: Span): Source {
    if (!isPdf(this.name))
      return { path: this.path, range: (this.positions ??= new Positions(this.text)).rangeOf(span) };
    const page = { line: this.text.slice(0, span.start).split('\f').length - 1, character: 0 };
    return { path: this.path, range: { start: page, end: page } };
  }

  private code(): Promise<{ settings: Setting[]; signatures: Statement[] }> {
    const grammar = grammarOf(this.name);
    const none = { settings: [], signatures: [] };
    const isMinified = this.text.length > 2000 && this.text.length / this.text.split('\n').length > 300;
    if (!grammar || !this.hasSettings || isMinified) return Promise.resolve(none);
    return (this.parsedCode ??= loadParser(grammar)
      .then((withTree) =>
        withTree(this.text, (root) => ({ settings: settingsIn(root), signatures: signaturesIn(root) })),
      )
      .catch(orElse(none)));
  }
}

/** A file that is refused gives no evidence. Any other fault is the program's, and must show. */
function orElse<T>(nothing: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof MaieuticError && error.code !== 'reader-failed') return nothing;
    throw error;
  };
}
