import type { Span } from '../../../core/places.js';
import { denies } from '../../../language/denial.js';
import { findQuantities, sameDimension, type Quantity } from '../../../language/quantities.js';

/** Whether the text asserts the value at `span` as it stands. It may deny it, or the value may be part of a longer one. */
export function isPlainValue(text: string, span: Span): boolean {
  if (isDenied(text, span.start)) return false;
  const quantities = findQuantities(text);
  const index = quantities.findIndex((other) => other.span.start < span.end && span.start < other.span.end);
  const [before, own, after] = [-1, 0, 1].map((step) => quantities[index + step]);
  return !areJoined(text, before, own) && !areJoined(text, own, after);
}

/** Whether a denial stands in the clause that leads up to `offset`. "No more than" states a bound. */
function isDenied(text: string, offset: number): boolean {
  const lead = text
    .slice(Math.max(0, offset - 200), offset)
    .replace(/\b(?:no|not) (?:\w+ ){0,2}than|\w+(?:not|n['’]t| not) exceed/gi, '');
  return denies(
    lead
      .split(/[,;:(]|\b(?:and|but|then|defaults)\b/i)
      .at(-1)!
      .replace(/`[^`]*`/g, ''),
  );
}

/** "1/2", "3 to 5" and "1 minute 30 seconds". */
function areJoined(text: string, first: Quantity | undefined, second: Quantity | undefined): boolean {
  if (!first || !second) return false;
  const joint = text.slice(first.span.end, second.span.start).replaceAll('`', '');
  return /^(?:[-–/]| to )$/.test(joint) || (/^ (?:and )?$/.test(joint) && sameDimension(first, second));
}
