import * as vscode from 'vscode';
import type { EngineSettings } from '../../workspace/engine/settings.js';
import type { Identified } from '../../models/cache/identified.js';
import { CHAT_FORMAT, chatModel } from '../../models/services/chat-model.js';
import { answerOf, toMessages, type ChatReply, type ChatRequest } from '../../models/services/chat.js';
import { DEFAULT_TIMEOUT_SECONDS } from '../../models/services/endpoint.js';
import { Limiter } from '../../models/services/limiter.js';
import { noLikelihoods, quote, ServiceFault, timeoutFault } from '../../models/services/service-fault.js';
import { Deadlines } from '../../models/services/deadlines.js';
import type { LanguageModel } from '../../core/ports.js';

/** Copilot blocks an extension that sends too much at once. */
const DEFAULT_CONCURRENCY = 6;
/** More than any tokenizer gets into one token of prose. */
const CHARACTERS_PER_TOKEN = 8;

export const editorModelName = ({ vendor, id }: vscode.LanguageModelChat): string => `${vendor}/${id}`;

/** One of the editor's own models. Its provider does not say where it runs, so it counts as remote. */
export function createEditorModel(
  name: string,
  { timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, concurrency = DEFAULT_CONCURRENCY }: EngineSettings,
): Identified<LanguageModel> {
  const limiter = new Limiter(concurrency);
  const deadlines = new Deadlines(timeoutSeconds, concurrency, () => timeoutFault(name, timeoutSeconds));
  let selected: Promise<vscode.LanguageModelChat> | undefined;

  async function attempt(request: ChatRequest, signal: AbortSignal): Promise<ChatReply> {
    try {
      return await ask(await (selected ??= select(name)), request, signal);
    } catch (error) {
      selected = undefined;
      throw explain(error, name);
    }
  }

  const chat = (request: ChatRequest, signal: AbortSignal): Promise<ChatReply> =>
    limiter.run(() => deadlines.within((limited) => attempt(request, limited), signal), signal);
  return {
    name,
    remote: true,
    identity: async () => `${CHAT_FORMAT} editor ${name}`,
    ...chatModel(chat, false),
    likelihood: () => Promise.reject(noLikelihoods(name)),
  };
}

async function select(name: string): Promise<vscode.LanguageModelChat> {
  // Naming the vendor is what makes the editor start its extension.
  const models = await vscode.lm.selectChatModels({ vendor: name.split('/')[0] });
  const model = models.find((candidate) => editorModelName(candidate) === name);
  if (!model) throw vscode.LanguageModelError.NotFound();
  return model;
}

/** No token limit is sent, since a model that thinks would spend it unseen. Reading stops after the first line. */
async function ask(
  model: vscode.LanguageModelChat,
  request: ChatRequest,
  signal: AbortSignal,
): Promise<ChatReply> {
  signal.throwIfAborted();
  const turns = toMessages(request.prompt, false);
  const messages = turns.map(({ role, content }) =>
    role === 'user'
      ? vscode.LanguageModelChatMessage.User(content)
      : vscode.LanguageModelChatMessage.Assistant(content),
  );
  const options = {
    justification: 'Maieutic asks the model about the statements that you check.',
    modelOptions: { temperature: request.temperature },
  };
  const cancellation = new vscode.CancellationTokenSource();
  signal.addEventListener('abort', () => cancellation.cancel());
  let text = '';
  let ending: ChatReply['ending'] = 'complete';
  for await (const part of (await model.sendRequest(messages, options, cancellation.token)).text) {
    text += part;
    const answer = answerOf(text);
    if (answer.includes('\n') || answer.length > request.maxTokens * CHARACTERS_PER_TOKEN) {
      ending = 'truncated';
      cancellation.cancel();
      break;
    }
  }
  const [promptTokens, outputTokens] = await Promise.all([
    model.countTokens(turns.map(({ content }) => content).join('\n')),
    model.countTokens(text),
  ]);
  return { text, ending, tokens: [], usage: { requests: 1, promptTokens, outputTokens } };
}

/** Providers' errors cross a process boundary, after which only their words can be relied on. */
function explain(error: unknown, model: string): ServiceFault {
  const { name = '', code = '', message = '' } = error as Partial<vscode.LanguageModelError>;
  const facts = `${name} ${code} ${message}`;
  const said = message ? ` (${quote(message)})` : '';
  const other = 'or run "Maieutic: Choose Model".';
  if (code === 'NotFound') {
    return new ServiceFault(
      'unknown-model',
      `The editor does not offer ${model} now. Sign in to its provider, ${other}`,
    );
  }
  if (code === 'NoPermissions') {
    return new ServiceFault(
      'forbidden',
      `Maieutic may not use ${model}${said}. Allow it in the Accounts menu, ${other}`,
    );
  }
  if (/quota/i.test(facts)) {
    return new ServiceFault(
      'no-quota',
      `The quota for ${model} is used up${said}. Wait until it is renewed, ${other}`,
    );
  }
  if (code === 'Blocked' || /rate.?limit/i.test(facts)) {
    const limited = `${model} is taking no more requests for now${said}. Try again later, ${other}`;
    return new ServiceFault('rate-limited', limited, code === 'Blocked' ? {} : { retry: 'busy' });
  }
  if (/token limit|too long/i.test(facts)) {
    return new ServiceFault(
      'context-overflow',
      `The request is too long for ${model}${said}. Shorten the claim, ${other}`,
    );
  }
  return new ServiceFault('server-error', `${model} failed${said}. Try again, ${other}`, {
    retry: 'passing',
  });
}
