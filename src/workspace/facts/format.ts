import { findNodeAtLocation, parseTree } from 'jsonc-parser/lib/esm/main.js';
import * as z from 'zod';
import type { Span } from '../../core/places.js';
import { Positions } from '../../core/positions.js';
import type { KnownFact } from '../../reasoning/request.js';
import { parseCommentedJson, SYNTAX, withValue } from '../commented-json.js';
import { badFacts } from './fault.js';

/** Reads the text of a facts file, which may have comments and trailing commas. `path` becomes each fact's source. */
export function parseFacts(text: string, path: string): KnownFact[] {
  const positions = new Positions(text);
  const data = parseCommentedJson(text, (cause) => badFacts(path, cause));
  const parsed = factsSchema.safeParse(data);
  if (!parsed.success) {
    const issue = parsed.error.issues[0]!;
    throw badFacts(path, `${z.core.toDotPath(issue.path) || 'the file'}: ${issue.message}`);
  }
  const tree = parseTree(text, [], SYNTAX)!;
  return parsed.data.facts.map((fact, index) => {
    const { offset, length } = findNodeAtLocation(tree, ['facts', index, 'text'])!;
    const range = positions.rangeOf({ start: offset + 1, end: offset + length - 1 });
    return { ...fact, source: { path, range } };
  });
}

/** Where a facts file has a fact: its words, and those together with its value. Undefined where it has not. */
export function spansOfFact(text: string, fact: KnownFact): [words: Span, whole: Span] | undefined {
  const tree = parseTree(text, [], SYNTAX);
  for (const entry of (tree && findNodeAtLocation(tree, ['facts'])?.children) ?? []) {
    const [words, value] = ['text', 'value'].map((key) => findNodeAtLocation(entry, [key]));
    if (words?.type !== 'string' || `${words.value}`.trim() !== fact.text || value?.value !== fact.value)
      continue;
    const [first, last] = words.offset < value.offset ? [words, value] : [value, words];
    return [
      { start: words.offset + 1, end: words.offset + words.length - 1 },
      { start: first.offset, end: last.offset + last.length },
    ];
  }
  return undefined;
}

/** A facts file's text with one fact added, or its value changed. Comments and layout stay. */
export function withFact(text: string | undefined, fact: KnownFact, path: string): string {
  const before = text ?? '{\n  "version": 1,\n  "facts": []\n}\n';
  const index = parseFacts(before, path).findIndex((known) => known.text === fact.text.trim());
  const after =
    index < 0
      ? withValue(before, ['facts', -1], { text: fact.text.trim(), value: fact.value })
      : withValue(before, ['facts', index, 'value'], fact.value);
  // A file that could not be read back would stop every later check.
  parseFacts(after, path);
  return after;
}

const MAX_FACTS = 5000;

const factsSchema = z.object({
  version: z.literal(1, 'this Maieutic reads version 1, and a later one needs an update'),
  facts: z.array(z.object({ text: z.string().trim().min(1).max(2000), value: z.boolean() })).max(MAX_FACTS),
});
