import { conclude } from '../src/reasoning/report/conclude.js';
import type { LanguageModel, Models, Verifier } from '../src/core/ports.js';
import { checkClaim } from '../src/reasoning/check.js';
import type { PipelineEngine } from '../src/workspace/pipeline.js';
import { termsOf } from '../src/language/terms.js';
import { DEFAULT_PROFILE } from '../src/reasoning/calibration/profile.js';
import type { Relation, Report, TreeNode } from '../src/reasoning/report/report.js';
import { newNode } from '../src/reasoning/tree/tree.js';

export const never = new AbortController().signal;
export const usage = { requests: 1, promptTokens: 10, outputTokens: 5 };

/** The statement that one of our prompts asks about. */
export function statementIn(input: string): string {
  return JSON.parse(/Statement: (".*")/.exec(input)?.[1] ?? '""');
}

const isNegated = (text: string) => /\bnot\b|wrong to say/.test(text);

/** What a model that knows only that whales are mammals would believe. */
export function whaleBelief(statement: string): number {
  return /\bfish\b/.test(statement) === isNegated(statement) ? 0.998 : 0.002;
}

/** What that model would write in reply to one of our prompts. */
export function whaleReply(instruction: string, input: string): string {
  const statement = statementIn(input);
  if (instruction.startsWith('Negate'))
    return statement.replace(/ are (not )?/, (_, not) => (not ? ' are ' : ' are not '));
  if (instruction.includes('So it is'))
    return `Whales are mammals. So it is ${whaleBelief(statement) > 0.5}.`;
  if (statement === 'Whales are mammals.') return 'Whales are mammals with lungs.';
  return /\bfish\b/.test(statement) && input.includes('True, because')
    ? 'Whales are big fish.'
    : 'Whales are mammals.';
}

/** Models that know that whales are mammals and not fish. Pass parts to replace. */
export function fakeModels(language: Partial<LanguageModel> = {}, verifier: Partial<Verifier> = {}): Models {
  return {
    language: {
      name: 'fake',
      remote: false,
      write: async ({ prompt }) => ({
        text: whaleReply(prompt.instruction, prompt.input),
        ending: 'complete',
        usage,
      }),
      judge: async ({ input }) => ({
        pTrue: whaleBelief(statementIn(input)),
        source: 'token-probabilities',
        usage,
      }),
      likelihood: async ({ input }, text) => ({
        logProbability: input.includes('True, because') === /\bfish\b/.test(text) ? -2 : -4,
        usage,
      }),
      ...language,
    },
    verifier: {
      name: 'fake verifier',
      relate: async (pairs) =>
        pairs.map(({ premise, hypothesis }) => {
          const addsDetail = / big | with lungs/.test(hypothesis) && !/ big | with lungs/.test(premise);
          const agrees = whaleBelief(premise) === whaleBelief(hypothesis);
          if ((agrees && addsDetail) || ![premise, hypothesis].every((text) => /whale/i.test(text)))
            return { entail: 0.01, neutral: 0.98, contradict: 0.01 };
          return agrees
            ? { entail: 0.98, neutral: 0.01, contradict: 0.01 }
            : { entail: 0.01, neutral: 0.01, contradict: 0.98 };
        }),
      ...verifier,
    },
    embedder: { embed: async (texts) => texts.map(bagOfWords) },
  };
}

/** The real reasoning, on models of the test's choice. */
export function fakeEngine(models = fakeModels()): PipelineEngine {
  return { models, check: (request, options, signal) => checkClaim(request, models, options, signal) };
}

/** Texts lie as close as the words that they share. */
function bagOfWords(text: string): Float32Array {
  const vector = new Float32Array(509);
  for (const term of termsOf(text))
    vector[[...term].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % vector.length, 7)] = 1;
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

/** A solved report on "Whales are fish.". Pass nodes, relations or other fields to replace. */
export function sampleReport(fields: Partial<Report> = {}): Report {
  const node = (id, parent, stance, text, negation, pTrue, pTrueOfNegation, pruned = false): TreeNode =>
    newNode({
      id,
      parent,
      kind: parent ? 'explanation' : 'claim',
      stance,
      text,
      negation,
      pTrue,
      pTrueOfNegation,
      pruned,
    });
  const relation = (from, to, kind, strength): Relation => ({ from, to, kind, strength });
  return conclude({
    version: 1,
    claim: 'Whales are fish.',
    method: 'maieutic',
    nodes: [
      node('claim', null, null, 'Whales are fish.', 'Whales are not fish.', 0.02, 0.98),
      node(
        'T0',
        'claim',
        'for',
        'Every animal with fins is a fish.',
        'Not every animal with fins is a fish.',
        0.6,
        0.8,
      ),
      node(
        'T1',
        'claim',
        'for',
        'Whales lay eggs in the sea.',
        'Whales do not lay eggs in the sea.',
        0.6,
        0.7,
        true,
      ),
      node('F0', 'claim', 'against', 'Whales are mammals.', 'Whales are not mammals.', 0.99, 0.02),
      node(
        'F1',
        'claim',
        'against',
        'Whales breathe air with lungs.',
        'Whales do not breathe air with lungs.',
        0.97,
        0.1,
      ),
      node(
        'T0F0',
        'T0',
        'against',
        'Dolphins have fins and are mammals.',
        'Dolphins are not mammals with fins.',
        0.95,
        0.1,
      ),
    ],
    relations: [
      relation('T0', 'claim', 'supports', 0.8),
      relation('F0', 'claim', 'contradicts', 0.99),
      relation('F1', 'claim', 'contradicts', 0.9),
      relation('T0F0', 'T0', 'contradicts', 0.97),
    ],
    model: { name: 'fake', beliefs: 'token-probabilities' },
    profile: { ...DEFAULT_PROFILE, claimBelief: 0.25, claimNegation: 0.25 },
    notices: [],
    cost: { requests: 23, rounds: 6, promptTokens: 410, outputTokens: 140, pairs: 12, milliseconds: 5200 },
    ...fields,
  });
}
