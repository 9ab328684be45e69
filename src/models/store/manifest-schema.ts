import * as z from 'zod/mini';

export const manifestSchema = z.object({
  version: z.literal(1),
  name: z.string(),
  revision: z.string(),
  format: z.string(),
  files: z.array(z.object({ path: z.string(), size: z.number(), modified: z.number(), sha256: z.string() })),
});

/** What a prepared folder held when it was finished. */
export type Manifest = z.infer<typeof manifestSchema>;
