import { MASK } from '../document.js';
import { isDocument, languageOf } from '../languages.js';
import { secretsByName, type Notation } from './assignments.js';
import { secretsByShape } from './shapes.js';

export interface Masked {
  /** As long as the original, with the same lines. */
  readonly text: string;
  /** What was hidden. It must never be shown. */
  readonly secrets: readonly string[];
  /** The constants that its secrets take their values from, which another file may define. */
  readonly constants: readonly string[];
}

/**
 * Hides the secrets in a file's text. Every document and every file of evidence passes through here as it is read,
 * so that no later step can quote one. `constants` are those that other files take secrets from.
 */
export function maskSecrets(path: string, text: string, constants?: readonly string[]): Masked {
  const notation = notationOf(path);
  const { spans, names } = secretsByName(text, notation, constants);
  const parts: string[] = [];
  const secrets: string[] = [];
  let at = 0;
  for (const span of [...spans, ...secretsByShape(text)].sort((a, b) => a.start - b.start)) {
    if (span.end <= at) continue;
    const start = Math.max(at, span.start);
    const secret = text.slice(start, span.end);
    // JSON and TOML take no bare text, and a file that does not parse would lose its other settings.
    const isNumber = /^\d{3,}$/.test(secret) && /[:=]\s?$/.test(text.slice(Math.max(0, start - 2), start));
    const quoted = isNumber && /\.(?:json|toml)$/.test(path);
    parts.push(
      text.slice(at, start),
      quoted ? `"${MASK.repeat(secret.length - 2)}"` : secret.replace(/[^\r\n\f]/g, MASK),
    );
    secrets.push(secret);
    at = span.end;
  }
  return {
    text: parts.join('') + text.slice(at),
    secrets,
    constants:
      notation === 'code' ? [...names].filter((name) => /^[A-Z][A-Z\d_]+$|^default./.test(name)) : [],
  };
}

export function notationOf(path: string): Notation {
  if (isDocument(path) || /\.pdf$|(?:^|[/\\])(?:README|stdin)$/i.test(path)) return 'prose';
  const language = languageOf(path);
  return language && !/^(?:jsonc|yaml|toml|shellscript)$/.test(language) ? 'code' : 'configuration';
}
