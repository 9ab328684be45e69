import * as z from 'zod';
import { basisSchema } from '../follow/schema.js';
import type { Tick } from './ticks.js';

const tick: z.ZodType<Tick> = z.object({
  id: z.uuid(),
  path: z.string(),
  text: z.string(),
  note: z.string(),
  at: z.int().nonnegative(),
  basis: basisSchema,
});

export const ticksSchema = z.object({ version: z.literal(1), ticks: z.array(tick) });
