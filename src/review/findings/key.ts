import type { Finding } from '../result.js';

/** Names a finding by what it says, so that a dismissal survives moved lines and rewrapped paragraphs. */
export function findingKey(rule: Finding['rule'], ...texts: readonly string[]): string {
  const content = texts.map((text) => text.normalize().replace(/\s+/g, ' ').trim()).join('\n');
  return `${rule}:${contentHash(content).toString(16).padStart(16, '0')}`;
}

/** 64-bit FNV-1a over code points. Keys are stored in project files, so this must never change. */
export function contentHash(text: string): bigint {
  let hash = 0xcbf29ce484222325n;
  for (const character of text) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(character.codePointAt(0) ?? 0)) * 0x100000001b3n);
  }
  return hash;
}
