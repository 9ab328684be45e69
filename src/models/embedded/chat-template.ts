import { Template } from '@huggingface/jinja';
import type { LlamaModel, Token } from 'node-llama-cpp';
import { MaieuticError } from '../../core/errors.js';
import type { Prompt } from '../../core/ports.js';

export interface PromptTokens {
  /** The same for every input. */
  readonly prefix: readonly Token[];
  /** How the examples' inputs all begin, such as `Statement: "`. Most inputs will too. */
  readonly lead: readonly Token[];
  /** The input, and what hands the turn to the model. */
  readonly rest: readonly Token[];
}

/** Tokenizes prompts in the model's own chat format. Only the template can yield control tokens. */
export function createPromptTokenizer(model: LlamaModel, name: string): (prompt: Prompt) => PromptTokens {
  const { bos, bosString, eosString, shouldPrependBosToken } = model.tokens;
  const frame = createChatFrame(model.fileInfo.metadata.tokenizer.chat_template, name, {
    bos_token: bosString ?? '',
    eos_token: eosString ?? '',
  });
  return (prompt) => {
    const { before, inputEnd = '', after } = frame(prompt);
    // A space belongs to the token of the word that follows it.
    const [space] = / ?$/.exec(before)!;
    const prefix = model.tokenize(before.slice(0, before.length - space.length), true);
    if (shouldPrependBosToken && bos !== null && prefix[0] !== bos) prefix.unshift(bos);
    const tokensOf = (input: string): Token[] => plainTokens(model, space + input + inputEnd, prefix.at(-1));
    const lead = commonStart(prompt.examples.map(({ input }) => tokensOf(input)));
    return {
      prefix,
      lead,
      rest: [...tokensOf(prompt.input), ...model.tokenize(after, true, 'trimLeadingSpace')],
    };
  };
}

function commonStart([first = [], ...others]: readonly Token[][]): Token[] {
  const length = first.findIndex((token, at) => others.some((other) => other[at] !== token));
  return first.slice(0, Math.max(0, length));
}

/** llama.cpp reads markers such as `<think>` even in plain text, so these are spelled out in two parts. */
export function plainTokens(model: LlamaModel, text: string, previous: Token | undefined): Token[] {
  const tokenize = (part: string): Token[] => model.tokenize(part, false, 'trimLeadingSpace');
  // SentencePiece vocabularies put a space after a control token.
  const tokens = model.isSpecialToken(previous) ? model.tokenize(text, false) : tokenize(text);
  return tokens.flatMap((token) => {
    if (!model.getTokenAttributes(token).userDefined) return token;
    const marker = model.detokenize([token], true);
    return /^[<[]./.test(marker) ? [...tokenize(marker[0]!), ...tokenize(marker.slice(1))] : token;
  });
}

const INPUT_MARK = '\u{E000}input\u{E000}';

/** Stops SmolLM3's template from writing today's date and a preamble. No other template knows it. */
const SMOLLM3_OVERRIDE = '/system_override';
const EMPTY_SYSTEM_TURN = '<|im_start|>system\n<|im_end|>\n';

interface Frame {
  readonly before: string;
  /** Plain text, which may share a token with the input. */
  readonly inputEnd?: string;
  readonly after: string;
}

/** Gives the text around a prompt's input, with thinking turned off. The input never meets the template. */
export function createChatFrame(
  source: string | undefined,
  name: string,
  variables: Record<string, string>,
): (prompt: Prompt) => Frame {
  const unusable = (cause: string): MaieuticError =>
    new MaieuticError('bad-model', `${name} ${cause}. Choose a model that is tuned for chat ("Instruct").`);
  if (!source) throw unusable('has no chat template');
  let template: Template | undefined;
  const render = (messages: { role: string; content: string }[]): string =>
    (template ??= new Template(source)).render({
      ...variables,
      messages,
      add_generation_prompt: true,
      enable_thinking: false,
      thinking: false,
    });

  const override = source.includes(SMOLLM3_OVERRIDE) ? SMOLLM3_OVERRIDE : '';

  // SmolLM3 spends nine tokens on handing over the turn. It judges as well when it carries on a list, which takes none.
  const asList = ({ instruction, examples }: Prompt): Frame => {
    const opening = render([
      { role: 'system', content: override },
      { role: 'user', content: instruction },
    ]).replace(EMPTY_SYSTEM_TURN, '');
    const list = examples.map(({ input, output }) => `${input}\n${output}\n\n`).join('');
    return { before: opening + list, inputEnd: '\n', after: '' };
  };

  const asTurns = ({ instruction, examples }: Prompt): Frame => {
    const turns = [
      ...examples.flatMap(({ input, output }) => [
        { role: 'user', content: input },
        { role: 'assistant', content: output },
      ]),
      { role: 'user', content: INPUT_MARK },
    ];
    const withSystemTurn = [{ role: 'system', content: instruction + override }, ...turns];
    const withoutSystemTurn = turns.with(0, {
      role: 'user',
      content: `${instruction}\n\n${turns[0]!.content}`,
    });
    let cause = 'it leaves out part of the prompt';
    // Some templates refuse a system turn, and some drop it.
    for (const messages of [withSystemTurn, withoutSystemTurn]) {
      try {
        const text = render(messages);
        const [before = '', after] = text.split(INPUT_MARK);
        if (after === undefined || !text.includes(instruction.trim())) continue;
        return { before, after: after + endOfThinking(after, source) };
      } catch (error) {
        cause = (error as Error).message;
      }
    }
    throw unusable(`has a chat template that cannot be used (${cause})`);
  };

  return (prompt) => (override && prompt.examples.length > 0 ? asList(prompt) : asTurns(prompt));
}

/** What skips the thoughts of a model whose template has no switch for them. */
function endOfThinking(turnStart: string, template: string): string {
  const answerChannel = '<|channel|>final<|message|>';
  if (/<think>\s*$/.test(turnStart)) return '\n</think>\n\n';
  return template.includes(answerChannel) && turnStart.endsWith('<|start|>assistant') ? answerChannel : '';
}
