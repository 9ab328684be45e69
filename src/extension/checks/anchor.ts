import * as vscode from 'vscode';
import type { Span } from '../../core/places.js';
import type { Report } from '../../reasoning/report/report.js';
import { place as placeBasis, type Basis, type Placed } from '../follow/basis.js';
import type { Outset } from '../follow/rest-on.js';
import type { Texts } from '../follow/texts.js';
import type { Version } from '../follow/version.js';
import { pathOf, uriOf } from '../workspace-folder.js';
import type { Place } from './check.js';

/** A check's text, where it stands in one version of its file. */
export interface Anchor extends Placed {
  readonly version: Version;
}

export const pathOfPlace = ({ uri }: Place): string => pathOf(vscode.Uri.parse(uri));

/** It rests on its own text, and on whatever else `basis` names. */
export function placeOf(version: Version, span: Span, basis?: Basis): Place {
  const tie = version.tie(span);
  return {
    uri: uriOf(version.path).toString(),
    quote: version.quote(span),
    start: span.start,
    line: version.positions.positionAt(span.start).line,
    basis: tie && { lead: [], headings: [], grounds: [], ...basis, tie },
  };
}

/** With all that a report rests on. Undefined where a passage that it cites has changed since the outset. */
export async function restingPlaceOf(
  version: Version,
  span: Span,
  report: Report,
  outset: Outset,
): Promise<Place | undefined> {
  const { basisOf, resultOf } = await import('../follow/rest-on.js');
  const basis = await basisOf(resultOf(span, report), version, outset);
  return basis && placeOf(version, span, basis);
}

/** Undefined where the text is no longer there. */
export async function anchorOf(place: Place, texts: Texts): Promise<Anchor | undefined> {
  const version = await texts.current(pathOfPlace(place));
  const basis = version && (place.basis ?? basisOfQuote(place, version));
  const placed = basis && (await placeBasis(basis, version, (path) => texts.current(path)));
  return placed && { ...placed, version };
}

export function isSamePlace(a: Place | undefined, b: Place | undefined): boolean {
  const nameOf = (place?: Place): string => {
    const { keys, copy, head, tail } = place?.basis?.tie ?? {};
    return JSON.stringify([place?.uri, keys, copy, head, tail]);
  };
  return nameOf(a) === nameOf(b);
}

/** For a check of release 0.1: its quote where it was, or else at the only place that has it. */
function basisOfQuote({ quote, start }: Place, version: Version): Basis | undefined {
  const { text } = version;
  const at = text.startsWith(quote, start) ? start : text.indexOf(quote);
  const isCertain = at === start || (at >= 0 && at === text.lastIndexOf(quote));
  const runsOn = /^[\p{L}\p{N}]{2}$/u.test(text.slice(at + quote.length - 1, at + quote.length + 1));
  return isCertain && !runsOn ? placeOf(version, { start: at, end: at + quote.length }).basis : undefined;
}
