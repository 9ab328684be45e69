import { cleanClaim } from '../claims/clean.js';
import { MaieuticError } from '../core/errors.js';
import { denies } from '../language/denial.js';
import { coverage, termsOf } from '../language/terms.js';
import { logit } from '../core/odds.js';
import type { LanguageModel } from '../core/ports.js';
import { answeredPrompt } from './tree/prompts.js';
import type { Report } from './report/report.js';

export interface Choice {
  readonly version: 1;
  readonly question: string;
  /** Null unless one alternative is firmly ahead. */
  readonly answer: string | null;
  /** `probability` is given that exactly one is true. The report judges the alternative by itself. */
  readonly alternatives: readonly {
    readonly text: string;
    readonly probability: number;
    readonly report: Report;
  }[];
}

const MAX_ALTERNATIVES = 10;

/** Chooses among alternatives of which exactly one is true. */
export async function choose(
  question: string,
  alternatives: readonly string[],
  language: LanguageModel,
  check: (claim: string) => Promise<Report>,
  signal: AbortSignal,
): Promise<Choice> {
  const texts = [...new Set(alternatives.map((text) => text.trim()))];
  if (
    texts.length < Math.max(2, alternatives.length) ||
    texts.length > MAX_ALTERNATIVES ||
    texts.includes('')
  ) {
    throw new MaieuticError(
      'usage',
      `Give from 2 to ${MAX_ALTERNATIVES} different alternatives after the question.`,
    );
  }
  const asked = cleanClaim(question);
  const claims = await Promise.all(texts.map((text) => stateAnswer(asked, text, language, signal)));
  const reports = await Promise.all(claims.map(check));
  const probabilities = exactlyOne(reports.map(({ probability }) => probability ?? 0.5));
  const ranked = texts.map((text, index) => ({
    text,
    probability: probabilities[index]!,
    report: reports[index]!,
  }));
  // Being the least unlikely of several wrong answers is not enough.
  const winner = ranked.find(
    ({ probability, report }) =>
      probability >= Math.max(0.9, report.profile.firm) && (report.probability ?? 0) > 0.5,
  );
  return { version: 1, question: asked, answer: winner?.text ?? null, alternatives: ranked };
}

/**
 * The marginals of all the trees solved together, under the constraint that exactly one claim holds.
 * The trees meet only in that constraint, so each claim's share is in proportion to its own odds.
 */
export function exactlyOne(probabilities: readonly number[]): number[] {
  const odds = probabilities.map((probability) => Math.exp(logit(probability)));
  const total = odds.reduce((sum, each) => sum + each, 0);
  return odds.map((each) => each / total);
}

/** A model may put the answer that it believes in place of the one it was given; then a plain wording is used. */
async function stateAnswer(
  question: string,
  answer: string,
  language: LanguageModel,
  signal: AbortSignal,
): Promise<string> {
  const prompt = answeredPrompt([question, answer]);
  const { text, ending } = await language.write(
    { prompt, maxTokens: 24 + prompt.input.length, temperature: 0, seed: 0 },
    signal,
  );
  const terms = new Set(termsOf(text));
  const keeps = coverage(termsOf(answer), terms) === 1 && coverage(termsOf(question), terms) >= 0.5;
  const addsDenial = denies(text) && !denies(`${question} ${answer}`);
  return ending === 'complete' && keeps && !addsDenial ? text : `The answer to "${question}" is ${answer}.`;
}
