import type { Span } from '../../core/places.js';
import { findQuantities, sameDimension, type Quantity } from '../../language/quantities.js';

/** Whether the text asserts the value at `span` as it stands. It may deny it, or the value may be part of a longer one. */
export function isPlainValue(text: string, span: Span): boolean {
  if (DENIAL.test(text.slice(0, span.start))) return false;
  const quantities = findQuantities(text);
  const index = quantities.findIndex((other) => other.span.start < span.end && span.start < other.span.end);
  const [before, own, after] = [-1, 0, 1].map((step) => quantities[index + step]);
  return !areJoined(text, before, own) && !areJoined(text, own, after);
}

const DENIAL =
  /(?:(?:\bnot|n['’]t|\bnever) (?:\w+ly )?(?:be |default to |set to |limited to )?|\b(?:neither|none of)\b[^,;]*)$/i;

/** "1/2", "3 to 5" and "1 minute 30 seconds". */
function areJoined(text: string, first: Quantity | undefined, second: Quantity | undefined): boolean {
  if (!first || !second) return false;
  const joint = text.slice(first.span.end, second.span.start).replaceAll('`', '');
  return /^(?:[-–/]| to )$/.test(joint) || (/^ (?:and )?$/.test(joint) && sameDimension(first, second));
}
