import convert, { type Unit as UnitName } from 'convert';
import { conversions } from 'convert/conversions';

export interface Unit {
  /** Each currency is one of its own, since no rate between them is known. */
  readonly dimension: keyof typeof WRITTEN_UNITS | 'percent' | '$' | '€' | '£';
  /** In the dimension's first unit. "MB" has two readings, since people mean either. */
  readonly sizes: readonly number[];
  /** Where its zero lies in that unit, for temperatures. */
  readonly zero?: number;
}

/** The unit for a symbol or word such as "ms" or "Megabytes". Case counts only where it tells two apart, as in mW. */
export function unitNamed(name: string): Unit | null {
  return UNITS.get(name) ?? UNITS.get(name.toLowerCase()) ?? null;
}

export const unitNames = (): string[] => [...UNITS.keys()];

/** Those of the library's units that mean nothing else after a number, as "points" and "stones" do. */
const WRITTEN_UNITS = {
  time: 'millisecond nanosecond microsecond second minute hour day week month year',
  // Some write Mb for megabytes, so bits are never converted to bytes. The later entry gets "mb" and "kb".
  bits: 'kilobit megabit gigabit terabit',
  bytes: 'byte kilobyte megabyte gigabyte terabyte kibibyte mebibyte gibibyte tebibyte',
  length: 'meter millimeter centimeter kilometer inch foot yard mile',
  mass: 'gram milligram kilogram tonne ounce pound',
  area: 'm2 km2 ft2 mi2 hectare acre',
  volume: 'liter milliliter m3 gallon',
  power: 'watt milliwatt kilowatt megawatt gigawatt horsepower',
  temperature: 'celsius fahrenheit',
};

/** What writers use and the library lacks. */
const SPELLINGS: Readonly<Record<string, string>> = {
  millisecond: 'msec,msecs,millis',
  second: 's,sec,secs',
  kilobit: 'Kb,kbit',
  megabit: 'Mbit',
  gigabit: 'Gbit',
  minute: 'mins',
  hour: 'h,hr,hrs',
  celsius: '° C,degrees Celsius',
  fahrenheit: '° F,degrees Fahrenheit',
};

const PERCENT: Unit = { dimension: 'percent', sizes: [1] };
const UNITS = new Map([
  ...['%', 'percent', 'per cent'].map((name) => [name, PERCENT] as const),
  ...Object.entries(WRITTEN_UNITS).flatMap(([dimension, list]) => {
    const names = list.split(' ');
    return names.flatMap((name) => {
      const unit = describe(name, names[0]!, dimension as Unit['dimension']);
      return spellingsOf(name).flatMap(
        (spelling) =>
          [
            [spelling, unit],
            [spelling.toLowerCase(), unit],
          ] as const,
      );
    });
  }),
]);

function describe(name: string, base: string, dimension: Unit['dimension']): Unit {
  const inBase = (amount: number, unit = name): number =>
    convert(amount, unit as UnitName).to(base as UnitName);
  const zero = inBase(0);
  const size = inBase(1) - zero;
  if (/^(?:kilo|mega|giga|tera)byte/.test(name))
    return { dimension, sizes: [size, inBase(1, `${name.slice(0, 2)}bibyte`)] };
  if (name === 'month') return { dimension, sizes: [size, inBase(1, 'year') / 12] };
  return { dimension, sizes: [size], ...(zero !== 0 && { zero }) };
}

/** A single letter, or "in", is more often something else. */
function spellingsOf(name: string): string[] {
  const { names, symbols } = [...conversions.values()]
    .flatMap(({ units }) => units)
    .find(({ names, symbols }) => [...names, ...symbols].includes(name as UnitName))!;
  const own = [...names, ...symbols].filter((spelling) => spelling.length > 1 && spelling !== 'in');
  return [...own, ...(SPELLINGS[name]?.split(',') ?? [])];
}
