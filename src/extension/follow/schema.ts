import * as z from 'zod';
import type { Basis } from './basis.js';

const count = z.int().nonnegative();

const tie = z.object({
  unit: z.enum(['sentence', 'line']),
  keys: z.array(z.string()).min(1),
  copies: z.array(z.object({ index: count, before: z.string(), after: z.string() })),
  copy: count,
  head: count,
  tail: count,
});

export const basisSchema: z.ZodType<Basis> = z.object({
  tie,
  lead: z.array(z.string()),
  headings: z.array(z.string()),
  grounds: z.array(z.object({ id: z.string(), path: z.string().optional(), tie })),
});
