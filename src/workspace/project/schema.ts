import * as z from 'zod';
import { RULE_NAMES, SEVERITIES } from '../../core/rules.js';

const globs = z.array(z.string().regex(/^[^!]/, 'give a path or glob that does not start with "!"'));

/** Strict, so that a misspelt key is reported, and so that a repository can never choose a model or an endpoint. */
export const projectSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(1).describe('The version of this format.'),
    include: globs
      .optional()
      .describe(
        'Globs of the files to review in a folder or workspace. Default: all documents, and no code.',
      ),
    exclude: globs
      .optional()
      .describe('Globs of files and folders to leave out, besides those in .gitignore.'),
    sources: globs.optional().describe('Files and folders inside the project to check claims against.'),
    rules: z
      .partialRecord(z.enum(RULE_NAMES), z.enum([...SEVERITIES, 'off']))
      .optional()
      .describe('Gives a rule a severity, or turns it off. Only an error gives exit status 1.'),
    dismissed: z.array(z.string()).optional().describe('The keys of findings that are no longer shown.'),
  })
  .meta({ title: 'Maieutic project file', allowTrailingCommas: true });

export type ProjectSettings = z.infer<typeof projectSchema>;
