/** Only an error fails a run. */
export const SEVERITIES = ['error', 'warning', 'note'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** The kinds of finding. `severity` holds unless the finding or the project gives another. */
export const RULES = {
  refuted: {
    severity: 'error',
    title: 'Refuted claim',
    description: 'The evidence, or reasoning from what the model knows, says that this sentence is false.',
  },
  contradiction: {
    severity: 'error',
    title: 'Contradiction',
    description: 'This sentence and another in the reviewed documents cannot both be true.',
  },
  'stale-reference': {
    severity: 'error',
    title: 'Stale reference',
    description: 'The text names a file, symbol, command or option that the project does not have.',
  },
  unsupported: {
    severity: 'warning',
    title: 'Unsupported claim',
    description: 'The named or cited source does not say this.',
  },
  'bad-citation': {
    severity: 'warning',
    title: 'Bad citation',
    description: 'The cited page or work cannot be found, or is not what the citation says.',
  },
} as const satisfies Record<string, { severity: Severity; title: string; description: string }>;

export type Rule = keyof typeof RULES;
export const RULE_NAMES = Object.keys(RULES) as Rule[];

/** The `rules` of a project file. */
export type RuleSettings = Readonly<Partial<Record<Rule, Severity | 'off'>>>;
