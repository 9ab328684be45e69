import type { Span, Source } from '../../core/places.js';
import { MASK, type ProseDocument, type Sentence } from '../../documents/document.js';
import { languageOf } from '../../documents/languages.js';
import { withoutReports } from '../../documents/own-reports.js';
import { maskSecrets, notationOf } from '../../documents/secrets/mask.js';
import { secrecyOf } from '../../documents/secrets/names.js';
import { Positions } from '../../core/positions.js';
import { MaieuticError } from '../../core/errors.js';
import type { Grammar } from '../../syntax/grammars.js';
import { loadParser, type SyntaxNode } from '../../syntax/parser.js';
import type { FileDeclarations } from '../table/declaration.js';
import { declarationsIn } from '../table/read.js';
import { settingsIn } from '../settings/read.js';
import { signaturesIn, type Statement } from '../table/signatures.js';
import { entriesIn, settingsAmong, type Entry } from '../settings/configuration.js';
import { configurationFormatOf, grammarOf, isPdf, isProduct, isProse } from './kinds.js';
import { COMPUTED, showValue, type Setting } from '../settings/setting.js';

export type ReadProse = (path: string, text: string) => Promise<ProseDocument>;

/** Larger code is generated, and parsing it would hold up the editor. */
const PARSE_LIMIT = 400_000;

/** One version of one file. It is parsed when a claim first leads to it, and only then. */
export class ProjectFile {
  /** With its secrets masked, so any of it may be quoted. For a PDF, its pages with a form feed between them. */
  readonly text: string;
  /** What the masks hide. It tells whether the project has a name, and must never be shown. */
  readonly hidden: string;
  /** The constants that its secrets take their values from. */
  readonly secretConstants: readonly string[];
  /** Whether its values are the product's own. */
  readonly hasSettings: boolean;
  readonly isProse: boolean;
  /** It is no test, example or tool. */
  readonly isProduct: boolean;
  private allSettings: Promise<readonly Setting[]> | undefined;
  private positions: Positions | undefined;
  private parsedEntries: Promise<Entry[]> | undefined;
  private parsedDeclarations: Promise<FileDeclarations | null> | undefined;
  private parsedSignatures: Promise<Statement[]> | undefined;

  constructor(
    readonly path: string,
    /** The path from the project's root, with forward slashes. */
    readonly name: string,
    text: string,
    /** Whether the user named it, or its folder, as a source. */
    readonly isSource: boolean,
    earlier?: { readonly hidden: string; readonly constants: readonly string[] },
  ) {
    const masked = maskSecrets(name, withoutReports(text), earlier?.constants);
    this.text = masked.text;
    this.hidden = [earlier?.hidden ?? [], masked.secrets].flat().join('\n');
    this.secretConstants = masked.constants;
    this.isProse = isProse(name);
    this.isProduct = isProduct(name);
    this.hasSettings =
      !!(grammarOf(name) ?? configurationFormatOf(name)) && this.isProduct && text.length <= PARSE_LIMIT;
  }

  /** This file with the values of `constants` masked too, since another file takes secrets from them. */
  hiding(constants: readonly string[]): ProjectFile {
    return new ProjectFile(this.path, this.name, this.text, this.isSource, {
      hidden: this.hidden,
      constants,
    });
  }

  async entries(): Promise<Entry[]> {
    const format = configurationFormatOf(this.name);
    return (this.parsedEntries ??= format ? entriesIn(this.text, format) : Promise.resolve([]));
  }

  settings(): Promise<readonly Setting[]> {
    return (this.allSettings ??= Promise.all([
      this.hasSettings ? this.parse(settingsIn, []) : [],
      this.entries(),
    ]).then(([code, entries]) =>
      [...code, ...settingsAmong(entries, this.name)].map((setting) =>
        isSecret(setting) ? { ...setting, value: COMPUTED } : setting,
      ),
    ));
  }

  async signatures(): Promise<Statement[]> {
    return this.hasSettings ? (this.parsedSignatures ??= this.parse(signaturesIn, [])) : [];
  }

  /** Null for a file that is not parsed. */
  declarations(): Promise<FileDeclarations | null> {
    return (this.parsedDeclarations ??= this.parse(declarationsIn, null));
  }

  /** Its prose, or its comments. */
  async sentences(read: ReadProse): Promise<readonly Sentence[]> {
    const isReadable = this.isProse || languageOf(this.path) || (this.isSource && !this.hasSettings);
    if (!isReadable || (grammarOf(this.name) && this.text.length > PARSE_LIMIT)) return [];
    // Entries run together as one sentence, which would be lost whole with the secret in it.
    const isEntries = notationOf(this.name) === 'configuration' && !languageOf(this.path);
    const blank = (line: string): string => (line.includes(MASK) ? ' '.repeat(line.length) : line);
    const text = isEntries ? this.text.replace(/.+/g, blank) : this.text;
    return read(this.path, text).then(({ sentences }) => sentences, orElse([]));
  }

  /** A PDF has no lines, so its pages stand in for them. */
  sourceOf(span: Span): Source {
    if (!isPdf(this.name))
      return { path: this.path, range: (this.positions ??= new Positions(this.text)).rangeOf(span) };
    const page = { line: this.text.slice(0, span.start).split('\f').length - 1, character: 0 };
    return { path: this.path, range: { start: page, end: page } };
  }

  private async parse<T>(read: (root: SyntaxNode, grammar: Grammar) => T, none: T): Promise<T> {
    const { text } = this;
    const grammar = grammarOf(this.name);
    const isMinified = text.length > 2000 && text.length / text.split('\n').length > 300;
    if (!grammar || text.length > PARSE_LIMIT || isMinified) return none;
    return loadParser(grammar)
      .then((withTree) => withTree(text, (root) => read(root, grammar)))
      .catch(orElse(none));
  }
}

/** A secret counts as a value that is not known, so that it is never compared, and no weaker value takes its place. */
function isSecret({ name, value }: Setting): boolean {
  if (showValue(value).includes(MASK)) return true;
  return /text|list|reference/.test(value.kind) && secrecyOf(name) === 'certain';
}

/** A file that is refused gives no evidence. Any other fault is the program's, and must show. */
function orElse<T>(nothing: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof MaieuticError && error.code !== 'reader-failed') return nothing;
    throw error;
  };
}
