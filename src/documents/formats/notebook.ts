import { printParseErrorCode, visit } from 'jsonc-parser/lib/esm/main.js';
import { MaieuticError } from '../../core/errors.js';
import type { Span } from '../../core/places.js';
import { isCodeLanguage } from '../languages.js';
import { refuseDeepNesting } from '../limits.js';
import { Excerpt } from '../prose/excerpt.js';
import type { Prose } from '../prose/prose.js';
import { loadCommentReader } from './code/comments.js';
import { read as readMarkdown } from './markdown/markdown.js';

interface Cell {
  type?: unknown;
  /** The JSON strings of its source, without their quotes. */
  readonly strings: Span[];
}

/** Reads the Markdown cells of a Jupyter notebook, and the comments in its code cells. */
export async function read(prose: Prose): Promise<void> {
  const { cells, language } = parseNotebook(prose);
  const hasCode = cells.some(({ type }) => type === 'code');
  const readCode = hasCode && isCodeLanguage(language) ? await loadCommentReader(language) : undefined;
  if (hasCode && !readCode) prose.notice(0, `Comments in ${language} cells are not read.`);
  for (const { type, strings } of cells) {
    const cell = new Excerpt();
    for (const span of strings) cell.copyReplacing(prose.source, ESCAPE, unescape, span);
    if (type === 'markdown') prose.within(cell, readMarkdown);
    if (type === 'code' && readCode) {
      prose.within(cell, () =>
        prose.within(
          Excerpt.replacing(cell.text, MAGIC, () => 'pass'),
          readCode,
        ),
      );
    }
    prose.endBlock();
  }
}

const ESCAPE = /\\r\\n|\\u[\da-fA-F]{4}|\\["\\/bfnrt]/g;
/** IPython's own commands, which are no Python. */
const MAGIC = /^%%(?!time|capture)[^]*|(?<=^[ \t]{0,40})[%!].*/gm;

function unescape(escape: string): string {
  return escape.startsWith('\\r') ? '\n' : (JSON.parse(`"${escape}"`) as string);
}

function parseNotebook(prose: Prose): { cells: Cell[]; language: string } {
  const cells = new Map<unknown, Cell>();
  let language = 'python';
  let hasCells = false;
  let hasError = false;
  let depth = 0;
  const enter = (): void => refuseDeepNesting(++depth);
  const leave = (): void => void depth--;
  visit(prose.source, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onObjectProperty: (name) => void (hasCells ||= depth === 1 && name === 'cells'),
    onLiteralValue(value: unknown, offset, length, _line, _character, getPath) {
      if (typeof value !== 'string' || depth > 4) return;
      const [section, index, field] = getPath();
      if (section === 'metadata' && /^(kernelspec.language|language_info.name)$/.test(`${index}.${field}`)) {
        language = value.toLowerCase();
      }
      if (section !== 'cells') return;
      const cell = cells.get(index) ?? { strings: [] };
      cells.set(index, cell);
      if (field === 'cell_type') cell.type = value;
      if (field === 'source') cell.strings.push({ start: offset + 1, end: offset + length - 1 });
    },
    onError(error, offset) {
      if (!hasError)
        prose.notice(
          offset,
          `This is not valid JSON (${printParseErrorCode(error)}), so cells may be missing.`,
        );
      hasError = true;
    },
  });
  if (!hasCells) {
    throw new MaieuticError(
      'not-a-notebook',
      'The file is not a Jupyter notebook of format 4: it has no "cells". Save it again from Jupyter.',
    );
  }
  return { cells: [...cells.values()], language };
}
