// The files that people edit by hand are JSON with comments and trailing commas.
import { applyEdits, modify, parse, type JSONPath, type ParseError } from 'jsonc-parser/lib/esm/main.js';
import { Positions } from '../core/positions.js';

export const SYNTAX = { allowTrailingComma: true };

export function parseCommentedJson(text: string, refusal: (cause: string) => Error): unknown {
  const errors: ParseError[] = [];
  const data: unknown = parse(text, errors, SYNTAX);
  if (!errors[0]) return data;
  throw refusal(`line ${new Positions(text).positionAt(errors[0].offset).line + 1} is not valid JSON`);
}

/** The text with one value set, or inserted into a list. Comments and layout stay. */
export function withValue(text: string, path: JSONPath, value: unknown, isArrayInsertion = false): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  const [{ offset, content } = { offset: 0, content: '' }] = modify(text, path, value, { isArrayInsertion });
  const [rest, comma, remark] = /^(,?)([ \t]*(?:\/\/.*|\/\*.*\*\/))(?=\r?\n)/.exec(text.slice(offset)) ?? [];
  if (!rest || !content.startsWith(','))
    return applyEdits(text, modify(text, path, value, { formattingOptions, isArrayInsertion }));
  // The library would put the new entry between the one before and its remark.
  const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))![0];
  const entry = `,${remark}${text.includes('\r\n') ? '\r\n' : '\n'}${margin}${content.slice(1)}${comma}`;
  return applyEdits(text, [{ offset, length: rest.length, content: entry }]);
}
