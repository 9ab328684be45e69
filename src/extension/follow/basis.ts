import { contextOf } from '../../claims/context.js';
import type { Source } from '../../core/places.js';
import type { ProseDocument, Sentence } from '../../documents/document.js';
import { keyOf } from './units.js';
import type { Found, Tie, Version } from './version.js';

/**
 * All the text that a result was computed from. It names content and no offset, so a result needs no upkeep: it shows
 * whenever that content is there, however it came to be there. Plain JSON.
 */
export interface Basis {
  readonly tie: Tie;
  /** The keys of the sentences that must come just before it, as they told what its "It" means. */
  readonly lead: readonly string[];
  /** The keys of the headings that told what it is about. */
  readonly headings: readonly string[];
  readonly grounds: readonly Ground[];
}

/** A passage that a result cites. One of several sentences has a ground for each, with one id. */
export interface Ground {
  readonly id: string;
  /** Missing for the result's own file. */
  readonly path?: string;
  readonly tie: Tie;
}

export interface Placed extends Found {
  readonly hasContext: boolean;
  /** Where each cited passage is now, by its id. Null for one that has changed. */
  readonly sources: ReadonlyMap<string, Source | null>;
}

export type VersionOf = (path: string) => Promise<Version | undefined>;

/** Undefined where the result's own text is not in this version. */
export async function place(
  { tie, lead, headings, grounds }: Basis,
  version: Version,
  versionOf: VersionOf,
): Promise<Placed | undefined> {
  const found = version.find(tie);
  if (!found) return undefined;
  const { sentence } = found;
  const before = sentence && lead.length > 0 ? leadOf(version.document, sentence).slice(-lead.length) : [];
  const above = sentence && headings.length > 0 ? headingsOf(sentence).map(keyOf) : [];
  const hasContext = `${before.map(keyOf)}` === `${lead}` && headings.every((key) => above.includes(key));
  const sources = new Map<string, Source | null>();
  for (const { id, path, tie } of grounds) {
    const cited = path === undefined ? version : await versionOf(path);
    const span = cited?.find(tie)?.span;
    if (!cited || !span) sources.set(id, null);
    else if (!sources.has(id)) sources.set(id, { path: cited.path, range: cited.positions.rangeOf(span) });
  }
  return { ...found, hasContext, sources };
}

/** Whether all that the result rested on is as it was. */
export function holds({ hasContext, sources }: Placed): boolean {
  return hasContext && ![...sources.values()].includes(null);
}

/** What a reference may point back to. The empty text stands for the start of the section. */
export function leadOf(document: ProseDocument, sentence: Sentence): string[] {
  return ['', ...contextOf(document, sentence).before];
}

export function headingsOf({ outline, column }: Sentence): string[] {
  return column === undefined ? [...outline] : [...outline, column];
}
