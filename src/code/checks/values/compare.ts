import { unitNamed, type Unit } from '../../../language/units.js';
import { findQuantities, sameQuantity, type Measure } from '../../../language/quantities.js';
import type { Value } from '../../settings/setting.js';
import { familyOf } from '../../files/kinds.js';
import type { Family } from '../../table/declaration.js';
import type { Comparison } from '../outcome.js';
import type { Written } from './stated.js';

/** A value in the project, and the file that has it. */
interface Actual {
  readonly value: Value;
  readonly file: { readonly name: string };
}

/** Null where the two cannot be compared, as when null stands for a value that is worked out later. */
export function valuesAgree(written: Value, { value: actual, file }: Actual): boolean | null {
  if (written.kind === 'number') {
    const measure = asMeasure(actual);
    return measure && measuresAgree(written, measure, file.name);
  }
  if (written.kind === 'boolean' && actual.kind === 'boolean') return written.truth === actual.truth;
  if (written.kind === 'list' && actual.kind === 'list')
    return spelling(written.items.toSorted().join()) === spelling(actual.items.toSorted().join());
  if (written.kind === 'text' && actual.kind === 'text') {
    const isUnclear = (actual.text === '' && written.text !== '') || /^['"]|['"]$/.test(actual.text);
    return isUnclear ? null : spelling(written.text) === spelling(actual.text);
  }
  return written.kind === 'nothing' && actual.kind === 'nothing' ? true : null;
}

/** The project's value, in the sentence's own unit and style. Undefined where that is not certain. */
export function rewrite(
  marked: string,
  { value, core }: Written,
  { value: actual, file }: Actual,
): Comparison['fix'] {
  const old = marked.slice(core.start, core.end);
  const measure = asMeasure(actual);
  if (value.kind === 'number' && measure) {
    const nearest = nearestOf(value, readings(value, measure));
    if (!readings(value, measure, file.name).includes(nearest)) return undefined;
    const amount = Number(nearest.toPrecision(12));
    const hasScale = /^(?:k|\s(?:hundred|thousand|\w+illion))\b/i.test(marked.slice(core.end));
    if (hasScale || !/^-?(?:\d+(?:\.\d{1,3})?|Infinity)$/.test(String(amount))) return undefined;
    const separator = /\d([,_])\d{3}/.exec(old)?.[1];
    return {
      span: core,
      text: separator ? amount.toLocaleString('en-US').replaceAll(',', separator) : String(amount),
    };
  }
  if (value.kind !== actual.kind) return undefined;
  if (actual.kind === 'text')
    return /['"`]/.test(actual.text) ? undefined : { span: core, text: actual.text };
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

/** Null too where they agree only if the code counts time otherwise than its language usually does. */
function measuresAgree(written: Measure, actual: Measure, fileName: string): boolean | null {
  if (written.unit && actual.unit && written.unit.dimension !== actual.unit.dimension) return null;
  const isUnlimited = (amount: number): boolean => amount <= 0 || amount >= Number.MAX_SAFE_INTEGER;
  if (written.amount === Infinity || actual.amount === Infinity)
    return isUnlimited(written.amount) && isUnlimited(actual.amount);
  const isSame = (amount: number): boolean => sameQuantity(written, { amount, unit: null });
  if (
    (written.unit && actual.unit && sameQuantity(written, actual)) ||
    readings(written, actual, fileName).some(isSame)
  )
    return true;
  return readings(written, actual).some(isSame) ? null : false;
}

/** Code seldom says its unit, and then means one of these. */
const USUAL_UNITS: Partial<Record<Unit['dimension'], readonly string[]>> = {
  time: ['ms', 's'],
  bytes: ['bytes'],
};

/** What the project's amount may come to in the sentence's unit; with a file, by the custom of its language alone. */
function readings(written: Measure, actual: Measure, fileName = ''): number[] {
  const dimension = (written.unit ?? actual.unit)?.dimension;
  if (!dimension || written.unit === actual.unit) return [actual.amount];
  if (dimension === 'percent') return [actual.amount, actual.amount * 100];
  const sizesOf = (names: readonly string[] = []): number[] =>
    names.flatMap((name) => unitNamed(name)?.sizes ?? []);
  const custom = dimension === 'time' && !actual.unit ? TIME_UNITS.get(familyOf(fileName)) : undefined;
  const converted = (actual.unit?.sizes ?? sizesOf(custom ?? USUAL_UNITS[dimension])).flatMap((from) =>
    (written.unit?.sizes ?? sizesOf(USUAL_UNITS[dimension])).map((to) => (actual.amount * from) / to),
  );
  return (written.unit && actual.unit) || custom ? converted : [actual.amount, ...converted];
}

const TIME_UNITS = new Map<Family | undefined, string[]>([
  ['javascript', ['ms']],
  ['python', ['s']],
]);

/** Of the possible readings, a round one near what the writer had in mind. */
function nearestOf(written: Measure, amounts: readonly number[]): number {
  const distance = (amount: number): number =>
    Math.abs(Math.log((Math.abs(amount) + 1e-3) / (Math.abs(written.amount) + 1e-3))) +
    (Number.isInteger(amount * 2) ? 0 : 1);
  return amounts.reduce((a, b) => (distance(b) < distance(a) ? b : a), Infinity);
}
