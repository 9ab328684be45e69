// The paper's baselines (section 4). Each leaves its answer as the claim's `pTrue`, and its reasoning as nodes.
import { EXPLANATION_TOKENS } from '../tree/explanations.js';
import type { Inquiry } from '../tree/inquiry.js';
import type { Prompt } from '../../core/ports.js';
import {
  beliefPrompt,
  chainOfThoughtPrompt,
  informedBeliefPrompt,
  knowledgePrompt,
} from '../tree/prompts.js';
import { CLAIM_ID } from '../report/report.js';
import type { CheckOptions } from '../request.js';
import { freeId, newNode } from '../tree/tree.js';

const SAMPLES = 20;
const SAMPLING_TEMPERATURE = 0.7;

/** Eq. 1. */
export async function direct(inquiry: Inquiry): Promise<void> {
  inquiry.update(CLAIM_ID, { pTrue: await inquiry.judge(beliefPrompt(inquiry.node(CLAIM_ID).text)) });
}

export function chainOfThought(inquiry: Inquiry): Promise<void> {
  return voteByReasoning(inquiry, 1);
}

export function selfConsistency(inquiry: Inquiry, { samples = SAMPLES }: CheckOptions): Promise<void> {
  return voteByReasoning(inquiry, samples);
}

/** Generated knowledge prompting: the answer is the most confident one that any piece of knowledge leads to. */
export async function generatedKnowledge(
  inquiry: Inquiry,
  { samples = SAMPLES }: CheckOptions,
): Promise<void> {
  const claim = inquiry.node(CLAIM_ID).text;
  const notes = [...new Set(await sample(inquiry, knowledgePrompt(claim), samples))];
  const answers = await Promise.all(notes.map((note) => inquiry.judge(informedBeliefPrompt([claim, note]))));
  const usable = answers.filter((answer) => answer !== null);
  notes.forEach((note, index) => answers[index] === null || addReason(inquiry, note, answers[index]! > 0.5));
  const [pTrue = null] = usable.sort((a, b) => Math.abs(b - 0.5) - Math.abs(a - 0.5));
  inquiry.update(CLAIM_ID, { pTrue });
}

async function voteByReasoning(inquiry: Inquiry, samples: number): Promise<void> {
  const chains = await sample(inquiry, chainOfThoughtPrompt(inquiry.node(CLAIM_ID).text), samples);
  const votes = chains.flatMap((chain) => {
    const [, denied, word] = /(not )?\b(true|false)\W*$/i.exec(chain) ?? [];
    if (word === undefined) return [];
    const vote = (word.toLowerCase() === 'true') === (denied === undefined);
    addReason(inquiry, chain, vote);
    return [vote];
  });
  // Half a vote each way keeps a unanimous answer short of certainty.
  const share = (votes.filter(Boolean).length + 0.5) / (votes.length + 1);
  inquiry.replies.usable -= chains.length - votes.length;
  inquiry.replies.unusable += chains.length - votes.length;
  inquiry.update(CLAIM_ID, { pTrue: votes.length > 0 ? share : null });
}

async function sample(inquiry: Inquiry, prompt: Prompt, samples: number): Promise<string[]> {
  inquiry.announce('Writing explanations');
  const temperature = samples > 1 ? SAMPLING_TEMPERATURE : 0;
  const texts = Array.from({ length: samples }, (_, seed) =>
    inquiry.write({ prompt, maxTokens: 2 * EXPLANATION_TOKENS, temperature, seed }),
  );
  return (await Promise.all(texts)).filter((text) => text !== null);
}

function addReason(inquiry: Inquiry, text: string, answer: boolean): void {
  const id = freeId(inquiry.nodes, answer ? 'T' : 'F');
  inquiry.nodes.push(
    newNode({ id, parent: CLAIM_ID, kind: 'explanation', stance: answer ? 'for' : 'against', text }),
  );
}
