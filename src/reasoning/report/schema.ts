import * as z from 'zod';
import { MaieuticError } from '../../core/errors.js';
import { isWebAddress } from '../../core/web-source.js';
import { SOURCE_KINDS } from '../../evidence/passage.js';
import { PROFILE_KEYS, upgradeProfile } from '../calibration/profile.js';
import { CLAIM_ID, GROUNDINGS, METHODS, type Report } from './report.js';

/** A host can refuse a larger file without reading it. */
export const MAX_REPORT_BYTES = 5_000_000;
const MAX_NODES = 500;
const MAX_RELATIONS = 20_000;

/** Reads a saved report. Rejects with the code `bad-report` or `newer-report`. */
export function parseReport(json: string): Report {
  if (json.length > MAX_REPORT_BYTES) throw refuse(`it is larger than ${MAX_REPORT_BYTES / 1e6} MB`);
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    throw refuse('it is not one complete JSON value');
  }
  const version = z.object({ version: z.number() }).safeParse(data).data?.version;
  if (version !== undefined && version > 1) {
    throw new MaieuticError(
      'newer-report',
      `This report is in format ${version}, which is newer than this Maieutic reads. Update Maieutic to open it.`,
    );
  }
  const parsed = reportSchema.safeParse(data);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw refuse(path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message);
}

function refuse(cause: string): MaieuticError {
  return new MaieuticError(
    'bad-report',
    `This file is not a Maieutic report, or it is damaged (${cause}). Save the report as JSON again.`,
  );
}

const id = z.string().min(1).max(200);
const text = z.string().max(20_000);
const probability = z.number().min(0).max(1);
const amount = z.number().nonnegative();
const position = z.object({ line: z.int().nonnegative(), character: z.int().nonnegative() });
const page = z.object({
  title: text,
  url: text.refine(isWebAddress, 'not a web address').optional(),
  credit: text.optional(),
  entry: text.optional(),
});

const node = z.object({
  id,
  parent: id.nullable(),
  kind: z.enum(['claim', 'explanation', 'part', 'answer', 'evidence', 'user', 'fact']),
  stance: z.enum(['for', 'against']).nullable(),
  text,
  negation: text.nullable(),
  pTrue: probability.nullable(),
  pTrueOfNegation: probability.nullable(),
  pruned: z.boolean(),
  pin: z.boolean().optional(),
  known: z.boolean().optional(),
  source: z
    .object({ path: text, range: z.object({ start: position, end: position }), page: page.optional() })
    .optional(),
  sourceKind: z.enum(SOURCE_KINDS).optional(),
  value: z.boolean().nullable(),
  marginal: probability.nullable(),
});

const relation = z.object({
  from: id,
  to: id,
  kind: z.enum(['supports', 'contradicts']),
  whenFalse: z.literal(true).optional(),
  viaNegation: z.literal(true).optional(),
  strength: probability,
});

// The length is checked before the items, so that an oversized list is refused quickly.
const list = <Item>(item: z.ZodType<Item>, max: number): z.ZodType<Item[]> =>
  z.array(z.unknown()).max(max).pipe(z.array(item));

export const reportSchema: z.ZodType<Report> = z
  .object({
    version: z.literal(1),
    claim: text,
    method: z.enum(METHODS),
    verdict: z.enum(['supported', 'refuted', 'unclear', 'unverifiable']),
    probability: probability.nullable(),
    basis: z.enum(['model', 'evidence', 'pins']),
    grounding: z.enum(GROUNDINGS).nullish(),
    brief: z.literal(true).optional(),
    unverifiable: text.optional(),
    deciding: list(id, 3),
    correction: text.optional(),
    nodes: list(node, MAX_NODES),
    relations: list(relation, MAX_RELATIONS),
    model: z
      .object({
        name: text,
        beliefs: z.enum(['token-probabilities', 'stated-confidence', 'votes']).nullable(),
      })
      .nullable(),
    verifier: text.nullish(),
    profile: z.preprocess(upgradeProfile, z.record(z.enum(PROFILE_KEYS), z.number().min(-100).max(100))),
    notices: list(text, 100),
    cost: z.object({
      requests: amount,
      rounds: amount,
      promptTokens: amount,
      outputTokens: amount,
      pairs: amount,
      milliseconds: amount,
    }),
  })
  .superRefine((report, context) => {
    const fault = treeFault(report);
    if (fault) context.addIssue(fault);
  });

/** Whoever walks a report relies on the claim coming first, parents before children, and every id existing. */
function treeFault({ nodes, relations, deciding }: Report): string | undefined {
  if (nodes[0]?.id !== CLAIM_ID) return 'the claim is not the first statement';
  const seen = new Set<string>();
  for (const { id, parent } of nodes) {
    if (seen.has(id)) return `two statements have the id ${id}`;
    if (parent !== null && !seen.has(parent)) return `the statement ${id} does not follow its parent`;
    seen.add(id);
  }
  const missing = [...deciding, ...relations.flatMap(({ from, to }) => [from, to])].find(
    (id) => !seen.has(id),
  );
  return missing && `it refers to a statement ${missing} that it does not hold`;
}
