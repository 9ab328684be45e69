import {
  findQuantities,
  sameQuantity,
  unitNamed,
  type Measure,
  type Unit,
} from '../../language/quantities.js';
import type { Value } from '../declarations/setting.js';
import type { Comparison } from './outcome.js';
import type { Written } from './stated-values.js';

/** Null where the two are of different kinds, as when null stands for a value that is worked out later. */
export function valuesAgree(written: Value, actual: Value): boolean | null {
  if (written.kind === 'number') {
    const measure = asMeasure(actual);
    return measure && measuresAgree(written, measure);
  }
  if (written.kind === 'boolean' && actual.kind === 'boolean') return written.truth === actual.truth;
  if (written.kind === 'text' && actual.kind === 'text') {
    return actual.text === '' && written.text !== ''
      ? null
      : spelling(written.text) === spelling(actual.text);
  }
  return written.kind === 'nothing' && actual.kind === 'nothing' ? true : null;
}

/** The project's value, in the sentence's own unit and style. */
export function rewrite(marked: string, { value, core }: Written, actual: Value): Comparison['fix'] {
  const old = marked.slice(core.start, core.end);
  const measure = asMeasure(actual);
  if (value.kind === 'number' && measure) {
    const amount = Number(inUnitOf(value, measure).toPrecision(12));
    const hasScale = /^(?:k|\s(?:hundred|thousand|\w+illion))\b/i.test(marked.slice(core.end));
    if (hasScale || !/^-?(?:\d+(?:\.\d{1,3})?|Infinity)$/.test(String(amount))) return undefined;
    const separator = /\d([,_])\d{3}/.exec(old)?.[1];
    return {
      span: core,
      text: separator ? amount.toLocaleString('en-US').replaceAll(',', separator) : String(amount),
    };
  }
  if (actual.kind === 'text') return { span: core, text: actual.text };
  if (actual.kind !== 'boolean') return undefined;
  const word = /abled$/i.test(old) ? (actual.truth ? 'enabled' : 'disabled') : String(actual.truth);
  return { span: core, text: /^[A-Z]/.test(old) ? word.charAt(0).toUpperCase() + word.slice(1) : word };
}

const spelling = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, '');

function asMeasure(value: Value): Measure | null {
  if (value.kind === 'number') return value;
  const [quantity] = value.kind === 'text' ? findQuantities(value.text) : [];
  return value.kind === 'text' && quantity?.span.start === 0 && quantity.span.end === value.text.length
    ? quantity
    : null;
}

function measuresAgree(written: Measure, actual: Measure): boolean | null {
  if (written.unit && actual.unit && written.unit.dimension !== actual.unit.dimension) return null;
  const isUnlimited = (amount: number): boolean => amount <= 0 || amount >= Number.MAX_SAFE_INTEGER;
  if (written.amount === Infinity || actual.amount === Infinity)
    return isUnlimited(written.amount) && isUnlimited(actual.amount);
  return (
    sameQuantity(written, actual) ||
    readings(written, actual).some((amount) => sameQuantity(written, { amount, unit: null }))
  );
}

/** Code seldom says its unit, and then means one of these. */
const USUAL_UNITS: Partial<Record<Unit['dimension'], readonly string[]>> = {
  time: ['ms', 's'],
  bytes: ['bytes'],
};

/** What the project's amount may come to in the sentence's unit. */
function readings(written: Measure, actual: Measure): number[] {
  const dimension = (written.unit ?? actual.unit)?.dimension;
  if (!dimension || written.unit === actual.unit) return [actual.amount];
  if (dimension === 'percent') return [actual.amount, actual.amount * 100];
  const usual = (USUAL_UNITS[dimension] ?? []).flatMap((name) => unitNamed(name)?.sizes ?? []);
  const converted = (actual.unit?.sizes ?? usual).flatMap((from) =>
    (written.unit?.sizes ?? usual).map((to) => (actual.amount * from) / to),
  );
  return written.unit && actual.unit ? converted : [actual.amount, ...converted];
}

/** Of the possible readings, a round one near what the writer had in mind. */
function inUnitOf(written: Measure, actual: Measure): number {
  const distance = (amount: number): number =>
    Math.abs(Math.log((Math.abs(amount) + 1e-3) / (Math.abs(written.amount) + 1e-3))) +
    (Number.isInteger(amount * 2) ? 0 : 1);
  return readings(written, actual).reduce((a, b) => (distance(b) < distance(a) ? b : a), Infinity);
}
