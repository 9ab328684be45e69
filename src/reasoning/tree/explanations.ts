import type { Inquiry } from './inquiry.js';
import type { Negator } from './negation.js';
import { abductionPrompt, beliefPrompt, knowledgePrompt } from './prompts.js';
import { CLAIM_ID, type TreeNode } from '../report/report.js';
import { freeId, newNode } from './tree.js';

export const EXPLANATION_TOKENS = 64;

export interface Abduction {
  /** Explanations for each answer. */
  readonly width: number;
  readonly temperature: number;
  readonly abductive: boolean;
  /** The statements to take from an explanation. Default: itself. */
  readonly split?: (explanation: string, explained: string) => string[];
}

/** Eq. 5 and 6, in one wave: adds explanations for True and for False under each parent, and returns them. */
export async function abduce(
  inquiry: Inquiry,
  parents: readonly TreeNode[],
  { width, temperature, abductive, split = (text) => [text] }: Abduction,
): Promise<TreeNode[]> {
  // Greedy decoding has one thing to say, however often it is asked.
  const samples = temperature === 0 ? 1 : width;
  const requests = parents.flatMap((parent) => {
    const taken = inquiry.nodes.filter((node) => node.parent === parent.id).length;
    return Array.from({ length: 2 * samples }, async (_, index) => {
      const answer = index < samples;
      const prompt = abductive ? abductionPrompt([parent.text, answer]) : knowledgePrompt(parent.text);
      const seed = temperature === 0 ? 0 : taken + index;
      return {
        parent,
        answer,
        text: await inquiry.write({ prompt, maxTokens: EXPLANATION_TOKENS, temperature, seed }),
      };
    });
  });
  return (await Promise.all(requests)).flatMap(({ parent, answer, text: written }) =>
    (written === null ? [] : split(written, parent.text)).map((text) => {
      const id = freeId(inquiry.nodes, `${parent.id === CLAIM_ID ? '' : parent.id}${answer ? 'T' : 'F'}`);
      const stance = abductive ? (answer ? 'for' : 'against') : null;
      const node = newNode({ id, parent: parent.id, kind: 'explanation', stance, text });
      inquiry.nodes.push(node);
      return node;
    }),
  );
}

/** Asks whether each statement is true, and whether its negation is: two waves, or one if no negation is written. */
export async function assess(inquiry: Inquiry, nodes: readonly TreeNode[], negate: Negator): Promise<void> {
  type Question = { id: string; field: 'pTrue' | 'pTrueOfNegation'; text: string };
  // In alphabetical order, statements that begin alike are neighbours, and a local model reads that part once.
  const ask = (questions: readonly Question[]): Promise<unknown> =>
    Promise.all(
      questions
        .toSorted((a, b) => Number(a.text > b.text) - Number(a.text < b.text))
        .map(async ({ id, field, text }) =>
          inquiry.update(id, { [field]: await inquiry.judge(beliefPrompt(text)) }),
        ),
    );
  const doubt = (id: string, negation: string): Question => {
    inquiry.update(id, { negation });
    return { id, field: 'pTrueOfNegation', text: negation };
  };
  const ready: Question[] = [];
  const written: Promise<Question>[] = [];
  for (const node of nodes) {
    const negation = negate(node, inquiry);
    if (typeof negation === 'string') ready.push(doubt(node.id, negation));
    else written.push(negation.then((text) => doubt(node.id, text)));
    if (node.pTrue === null) ready.push({ id: node.id, field: 'pTrue', text: node.text });
  }
  const [late] = await Promise.all([Promise.all(written), ask(ready)]);
  await ask(late);
}
