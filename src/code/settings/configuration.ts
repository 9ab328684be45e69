import type { Span } from '../../core/places.js';
import { withUnitOf } from './evaluate.js';
import type { Setting, Value } from './setting.js';

export type ConfigurationFormat = 'json' | 'yaml' | 'toml';

/** A plain value, and the keys that lead to it. */
export interface Entry {
  readonly keys: readonly string[];
  readonly value: string | number | boolean;
  readonly span: Span;
}

/** A file that does not parse has no entries; its words still count as the project's. */
export async function entriesIn(text: string, format: ConfigurationFormat): Promise<Entry[]> {
  const entries: Entry[] = [];
  // The parsers keep the order of keys, so each is found by searching on from the one before.
  const visit = (data: unknown, keys: readonly string[], from: number): number => {
    if (typeof data === 'string' || typeof data === 'number' || typeof data === 'boolean') {
      const length = text.slice(from, from + 200).search(/[\r\n]|$/);
      entries.push({ keys, value: data, span: { start: from, end: from + length } });
    }
    if (typeof data !== 'object' || data === null || Array.isArray(data) || keys.length > 12) return from;
    return Object.entries(data).reduce((cursor, [key, value]) => {
      const start = findKey(text, key, cursor);
      return start < 0 ? cursor : visit(value, [...keys, key], start) + 1;
    }, from);
  };
  visit(await parse(text, format).catch(() => null), [], 0);
  return entries;
}

/** A schema's `default` belongs to the key above it, as in JSON Schema, action.yml and editor manifests. */
export function settingsAmong(entries: readonly Entry[], fileName: string): Setting[] {
  // Other files hold data, or the settings of the project's tools.
  const plainRole = /(?:^|\/)(?:conf(?:ig\w*)?|settings|defaults?|limits|application|values)[./]/i.test(
    fileName,
  )
    ? 'initial'
    : 'assigned';
  return entries.flatMap(({ keys, value, span }) => {
    const isDefault = keys.at(-1) === 'default';
    const [name, ...scope] = keys
      .slice(0, isDefault ? -1 : undefined)
      .flatMap((key) => key.split('.'))
      .reverse();
    if (!name) return [];
    return [
      { name, scope, role: isDefault ? 'default' : plainRole, value: withUnitOf(name, valueOf(value)), span },
    ];
  });
}

async function parse(text: string, format: ConfigurationFormat): Promise<unknown> {
  if (format === 'json') return JSON.parse(text);
  if (format === 'toml') return (await import('smol-toml')).parse(text);
  return (await import('yaml')).default.parse(text, { logLevel: 'error', uniqueKeys: false });
}

function findKey(text: string, key: string, from: number): number {
  for (let at = text.indexOf(key, from); at >= 0 && key !== ''; at = text.indexOf(key, at + 1)) {
    const isWhole = !/[\w-]/.test(text[at - 1] ?? '');
    if (isWhole && /^["']?\s*[:=.\]]/.test(text.slice(at + key.length, at + key.length + 40))) return at;
  }
  return -1;
}

function valueOf(value: Entry['value']): Value {
  if (typeof value === 'string') return { kind: 'text', text: value };
  return typeof value === 'number'
    ? { kind: 'number', amount: value, unit: null }
    : { kind: 'boolean', truth: value };
}
