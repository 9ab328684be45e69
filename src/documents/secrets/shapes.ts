import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import type { Span } from '../../core/places.js';
import { looksMadeUp } from './names.js';

/** The secrets that can be told by their own shape, under any name or none. */
export function secretsByShape(text: string): Span[] {
  const found = issuedTokens(text);
  for (const [pattern, isSecret] of SHAPES) {
    for (const { 1: value, indices } of text.matchAll(pattern)) {
      if (isSecret?.(value!) ?? true) found.push({ start: indices![1]![0], end: indices![1]![1] });
    }
  }
  return found;
}

export function holdsPrivateKey(text: string): boolean {
  return text.search(PRIVATE_KEY) >= 0;
}

/** secretlint takes only a whole and well-formed key. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\[rn])+([\w+/]{4}(?:[\w+/=\s\\:,]|-(?!-))*)/dg;

/** The first group is the secret. */
const SHAPES: readonly (readonly [RegExp, ((value: string) => boolean)?])[] = [
  [PRIVATE_KEY],
  [/:\/\/[^\s:/@'"`]{0,200}:(?![$<{%]|\d+\/)([^\s'"`]{1,200})@(?=[\w[$])/dg],
  [/:\/\/([\w%-]{7,200})@/dg, looksMadeUp],
  [/\bBearer ([\w.~+/-]{6,}=*)/dg, (value) => looksMadeUp(value) || value.length > 15],
  [/\bBasic ([A-Za-z\d+/]{8,}={0,2})(?=['"`\r\n]|$)/dg, (value) => /.[A-Z\d].*[a-z].*[A-Z\d=]/.test(value)],
  [/\b(eyJ[\w-]{8,4000}\.[\w-]{8,}\.[\w-]*)/dg],
  // The address of a page often has such a run too, and is no secret.
  [/(?<![\w+/-])(?!(?<=\.)\w{1,20}\/)([\w+-][\w+/-]{19,399}={0,2})(?![\w+/-])/dg, isRandom],
];

/** Words in camel case and hashes in hexadecimal change between small letters, capitals and digits less often. */
function isRandom(value: string): boolean {
  return (value.match(/[A-Za-z\d]{16,}/g) ?? []).some((run) => {
    if (!/\d/.test(run) || !/[A-Z]/.test(run) || !/[a-z]/.test(run)) return false;
    return run.match(/[A-Z][a-z]{2,}|[a-z]+|[A-Z]+|\d+/g)!.length > run.length * 0.45;
  });
}

/**
 * The others read the disk, obey comments in the text, or report a whole address where only its password is secret.
 * The rules are run directly because secretlint's engine is asynchronous, and keeps a timing of every run for ever.
 */
const TOKEN_RULES = rules.filter(
  ({ meta }) => !/-(?:gcp|filter-comments|basicauth|database-connection-string|privatekey)$/.test(meta.id),
);
/** An account's number is no secret, and the range given for a secret access key is that of its name. */
const UNWANTED = new Set(['AWSAccountID', 'AWSSecretAccessKey']);

function issuedTokens(content: string): Span[] {
  const found: Span[] = [];
  const context = {
    createTranslator: () => (messageId: string) => ({ messageId }),
    report({ message, range: [start, end] }: Parameters<SecretLintRuleContext['report']>[0]) {
      if (!UNWANTED.has(message.messageId)) found.push({ start, end });
    },
  } as unknown as SecretLintRuleContext;
  for (const rule of TOKEN_RULES)
    void rule.create(context, { enableIDScanRule: true }).file?.({ content } as SecretLintSourceCode);
  return found;
}
