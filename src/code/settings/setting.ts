import { LRUCache } from 'lru-cache';
import type { Span } from '../../core/places.js';
import { unitNamed, type Unit } from '../../language/units.js';
import { type Measure } from '../../language/quantities.js';
import { wordsOf } from '../../language/terms.js';

/** A value that code or configuration gives to a name. */
export interface Setting {
  readonly name: string;
  readonly role: Role;
  readonly value: Value;
  /** The functions, classes and objects around it, innermost first. */
  readonly scope: readonly string[];
  readonly span: Span;
  /** An entry of an object that is written out. */
  readonly isPair?: boolean;
}

/**
 * Weakest first. `assigned`: any assignment. `implied`: a flag that is only tested. `annotated`: a `@default` tag.
 * `initial`: a constant, a field or a configuration entry. `default`: what is used when nothing is given.
 */
export const ROLES = ['assigned', 'implied', 'annotated', 'initial', 'default'] as const;
export type Role = (typeof ROLES)[number];

export type Value =
  | ({ readonly kind: 'number' } & Measure)
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'boolean'; readonly truth: boolean }
  | { readonly kind: 'list'; readonly items: readonly string[] }
  | { readonly kind: 'nothing' }
  /** Another name, which this file does not define. */
  | { readonly kind: 'reference'; readonly name: string }
  | { readonly kind: 'computed' };

export const COMPUTED: Value = { kind: 'computed' };

/** The words that say what a name is for: `DEFAULT_MAX_AGE_MS` and `--max-age` both give max, age. */
export function coreWords(name: string): readonly string[] {
  return cores.memo(name);
}

const cores = new LRUCache<string, readonly string[]>({ max: 50_000, memoMethod: findCore });

function findCore(name: string): string[] {
  const words = wordsOf(name.replace(/^k(?=[A-Z])/, '')).map((word) => SHORT_FORMS.get(word) ?? word);
  const named = words.filter((word) => word !== 'default');
  const core = unitInName(name) && named.length > 1 ? named.slice(0, -1) : named;
  return core.at(-1) === 'in' ? core.slice(0, -1) : core;
}

/** Finds in code any name that may have these core words. */
export function spellingOf(core: readonly string[]): RegExp {
  const words = core.map((word) => {
    const forms = [...SHORT_FORMS].flatMap(([long, short]) => (short === word ? long : []));
    return `(?:${[word.replace(/[^\p{L}\p{N}]/gu, '.'), ...forms].join('|')})`;
  });
  const joint = '[-_ ]*(?:defaults?[-_ ]*)?';
  return new RegExp(String.raw`(?<![a-z\d]|[a-z\d]_)k?(?:_*defaults?[-_]*)?${words.join(joint)}`, 'i');
}

/** The unit that a name such as `timeoutMs` ends in. */
export function unitInName(name: string): Unit | null {
  const last = wordsOf(name).at(-1) ?? '';
  return last === 'min' ? null : unitNamed(last);
}

const SHORT_FORMS = new Map([
  ['maximum', 'max'],
  ['most', 'max'],
  ['minimum', 'min'],
  ['least', 'min'],
  ['defaults', 'default'],
]);

export function showValue(value: Value): string {
  switch (value.kind) {
    case 'number':
      return [value.amount, value.unit && UNIT_NAMES.find((name) => unitNamed(name) === value.unit)]
        .join(' ')
        .trim();
    case 'text':
      return JSON.stringify(value.text);
    case 'boolean':
      return String(value.truth);
    case 'list':
      return `[${value.items.join(', ')}]`;
    case 'reference':
      return value.name;
    default:
      return 'unset';
  }
}

const UNIT_NAMES = 'ns µs ms seconds minutes hours days bytes kB MB GB KiB MiB GiB percent'.split(' ');
