import { COMPUTED, showValue, type Value } from './setting.js';

/** Reads a literal as most languages write it, with sums of products such as `5 * 60 * 1000`. */
export function parseLiteral(written: string): Value {
  const text = written.trim();
  const quoted = /^(?:[rbu]?)(['"`])((?:(?!\1).)*)\1$/i.exec(text);
  if (quoted) return /\\|\$\{/.test(text) ? COMPUTED : { kind: 'text', text: quoted[2] ?? '' };
  if (/^\[[^[\]]+\]$/.test(text)) return parseList(text.slice(1, -1));
  if (/^(?:true|false)$/i.test(text)) return { kind: 'boolean', truth: /^t/i.test(text) };
  if (/^(?:null|undefined|none|nil|void 0)$/i.test(text)) return { kind: 'nothing' };
  const amount = text.split(/ *[*×] */).reduce((product, factor) => product * parseNumber(factor), 1);
  return Number.isNaN(amount) ? COMPUTED : { kind: 'number', amount, unit: null };
}

function parseList(content: string): Value {
  const items = content.replace(/,\s*$/, '').split(',').map(parseLiteral);
  return items.every(({ kind }) => kind === 'text' || kind === 'number')
    ? { kind: 'list', items: items.map(showValue) }
    : COMPUTED;
}

function parseNumber(text: string): number {
  if (/^(?:Infinity|Number\.POSITIVE_INFINITY|math\.inf|float\(['"]inf['"]\))$/.test(text)) return Infinity;
  if (text === 'Number.MAX_SAFE_INTEGER') return Number.MAX_SAFE_INTEGER;
  const [, sign, digits] = NUMBER.exec(text.replaceAll('_', '')) ?? [];
  // A leading zero means octal in some languages and nothing in others.
  return digits === undefined || /^0\d/.test(digits) ? NaN : Number(digits) * (sign ? -1 : 1);
}

const NUMBER = /^(-)?(0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)(?:[lfdn]|[uif](?:\d+|size))?$/i;
