import { createReadStream } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { text } from 'node:stream/consumers';
import * as z from 'zod';
import { MaieuticError } from '../../core/errors.js';
import type { GivenClaim } from '../../workspace/pipeline.js';

/** One line of a batch. A bad one has `error` in place of `subject`, and costs that row only. */
export type Row = { readonly id: unknown; readonly label?: unknown } & (
  { readonly subject: GivenClaim; readonly error?: undefined } | { readonly error: MaieuticError }
);

const MAX_NODES = 200;
const MAX_EVIDENCE_LENGTH = 1_000_000;

export async function readRows(path: string, signal: AbortSignal): Promise<Row[]> {
  const input = path === '-' ? process.stdin : createReadStream(path);
  const content = await text(addAbortSignal(signal, input)).catch((error: Error) => {
    throw new MaieuticError('bad-batch', `Cannot read ${path} (${error.message}). Name a JSON Lines file.`);
  });
  if (/[\0\ufffd]/.test(content.slice(0, 4))) {
    throw new MaieuticError(
      'bad-batch',
      `${path} is not UTF-8 text. Save it as UTF-8, one JSON object a line.`,
    );
  }
  const rows = content
    .split(/\r\n?|\n/)
    .flatMap((line, index) => (line.trim() === '' ? [] : [parseRow(line, index + 1)]));
  if (rows.length === 0) {
    throw new MaieuticError('bad-batch', `${path} has no rows. Give one {"id", "claim"} object a line.`);
  }
  return rows;
}

function parseRow(line: string, number: number): Row {
  const refuse = (id: unknown, cause: string): Row => ({
    id,
    error: new MaieuticError(
      'bad-row',
      `Line ${number}: ${cause}. A row looks like {"id": "a", "claim": "Ice floats."}.`,
    ),
  });
  let data: unknown;
  try {
    data = JSON.parse(line.trim());
  } catch {
    return refuse(null, 'this is not one complete JSON object');
  }
  const { id = null, label } = (data ?? {}) as { id?: unknown; label?: unknown };
  if (line.includes('\ufffd')) return refuse(id, 'some characters are not UTF-8, so save the file as UTF-8');
  const parsed = rowSchema.safeParse(data);
  if (!parsed.success) {
    const { path, message } = parsed.error.issues[0]!;
    return refuse(id, path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message);
  }
  const { claim, evidence, negation, nodes } = parsed.data;
  const passages = evidence === null || evidence === undefined ? undefined : [evidence].flat();
  const subject = { text: claim, passages, ...(nodes && { tree: { negation, nodes } }) };
  return { id, label, subject };
}

const statement = z.string().max(20_000);
const probability = z.number().min(0).max(1).nullable().default(null);
const passage = z.string().max(MAX_EVIDENCE_LENGTH);

const rowSchema = z.object({
  claim: z.string(),
  evidence: z
    .union([passage, z.array(passage).max(1000)], 'expected a string or a list of strings')
    .nullish(),
  negation: statement.nullable().default(null),
  nodes: z
    .array(
      z.object({
        path: z
          .string()
          .regex(/^(?:[TF]\d{1,3}){0,20}$/, 'expected a path such as T2F0, or "" for the claim'),
        text: statement,
        negation: statement.nullable().default(null),
        pTrue: probability,
        pTrueOfNegation: probability,
      }),
    )
    .max(MAX_NODES)
    .refine(
      (nodes) => new Set(nodes.map(({ path }) => path)).size === nodes.length,
      'two nodes have the same path',
    )
    .nullish(),
});
