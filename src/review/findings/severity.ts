import { RULE_NAMES, RULES, SEVERITIES, type RuleSettings } from '../../core/rules.js';
import type { ReviewOptions } from '../options.js';
import type { Finding, RatedFinding } from '../result.js';

/** What a project's `rules` mean for a review: a rule that is off is not even looked for. */
export function ruleOptions(settings: RuleSettings = {}): Pick<ReviewOptions, 'rules' | 'severityOf'> {
  return {
    rules: RULE_NAMES.filter((rule) => settings[rule] !== 'off'),
    severityOf: (rule) => (settings[rule] === 'off' ? undefined : settings[rule]),
  };
}

/** Not where its rule is off, nor where the rule that it repeats is on and at least as severe. */
export function isWanted(
  { rule, repeats }: Finding,
  { rules = RULE_NAMES, severityOf }: ReviewOptions,
): boolean {
  const rank = (name: Finding['rule']): number =>
    SEVERITIES.indexOf(severityOf?.(name) ?? RULES[name].severity);
  return rules.includes(rule) && !(repeats && rules.includes(repeats) && rank(repeats) <= rank(rule));
}

/** The project has the last word, then the finding's maker, then the rule. */
export function rate(finding: Finding, { severityOf }: ReviewOptions): RatedFinding {
  const severity = severityOf?.(finding.rule) ?? finding.severity ?? RULES[finding.rule].severity;
  // The editor knows a finding by its identity, from one look at a running review to the next.
  return Object.assign(finding, { severity });
}
