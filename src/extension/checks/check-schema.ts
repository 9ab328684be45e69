import * as z from 'zod';
import { reportSchema } from '../../reasoning/report/schema.js';
import { basisSchema } from '../follow/schema.js';
import type { Check } from './check.js';

const count = z.int().nonnegative();

export const checkSchema: z.ZodType<Check> = z.object({
  version: z.literal(1),
  id: z.uuid(),
  checkedAt: count,
  report: reportSchema,
  place: z
    .object({
      uri: z.string(),
      quote: z.string().min(1),
      start: count,
      line: count,
      basis: basisSchema.optional(),
    })
    .optional(),
  marked: z.boolean(),
});
