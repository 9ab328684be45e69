/** What is known about a service beforehand. Replies correct it, so a wrong entry costs a request at most. */
export interface Service {
  readonly label: string;
  /** Fields that it rejects. */
  readonly without?: readonly OptionalField[];
  readonly limitField?: LimitField;
  /** Whether to ask for no thinking from the first request on. */
  readonly effortNone?: true;
  /** How many alternatives to ask for at each token. Default 5, the lowest cap known. */
  readonly alternatives?: number;
  /** Its own fields, sent with every chat request. */
  readonly extras?: Readonly<Record<string, unknown>>;
  /** A second API that can do more than its chat completions. */
  readonly route?: 'ollama' | 'responses';
  /** Whether it is worth asking for the likelihood of a text. */
  readonly likelihoods?: true;
}

export const OPTIONAL_FIELDS = [
  'temperature',
  'top_p',
  'seed',
  'top_logprobs',
  'logprobs',
  'reasoning_effort',
] as const;
export type OptionalField = (typeof OPTIONAL_FIELDS)[number];
export type LimitField = 'max_tokens' | 'max_completion_tokens';

export interface HostedService extends Service {
  /** `RESOURCE` stands for a name of the user's. */
  readonly baseUrl: string;
  readonly origin: RegExp;
  readonly defaultModel?: string;
  /** Its model list does not hold the names that requests need. */
  readonly usesDeployments?: true;
  /** For a model list that belongs to the service's own API, and not to the OpenAI-compatible one. */
  readonly modelList?: {
    readonly query: string;
    readonly keyHeader: string;
    readonly headers: Readonly<Record<string, string>>;
  };
}

export const OPENAI: HostedService = {
  label: 'OpenAI',
  baseUrl: 'https://api.openai.com/v1',
  origin: /^https:\/\/api\.openai\.com$/,
  defaultModel: 'gpt-6-luna',
  limitField: 'max_completion_tokens',
  effortNone: true,
};

export const HOSTED_SERVICES: readonly HostedService[] = [
  OPENAI,
  {
    label: 'Azure OpenAI',
    baseUrl: 'https://RESOURCE.openai.azure.com/openai/v1',
    origin: /^https:\/\/[\w-]+\.(openai|services\.ai)\.azure\.com$/,
    usesDeployments: true,
    limitField: 'max_completion_tokens',
    effortNone: true,
  },
  {
    label: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    origin: /^https:\/\/openrouter\.ai$/,
    effortNone: true,
    // A sort order ends load balancing, so a statement and its negation meet the same weights.
    extras: { provider: { sort: 'price', data_collection: 'deny' } },
  },
  {
    label: 'Groq',
    baseUrl: 'https://api.groq.com/openai/v1',
    origin: /^https:\/\/api\.groq\.com$/,
    without: ['logprobs'],
  },
  {
    label: 'Anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    origin: /^https:\/\/api\.anthropic\.com$/,
    without: ['logprobs', 'seed', 'top_p'],
    // Its pages hold 20 models unless told otherwise.
    modelList: {
      query: '?limit=1000',
      keyHeader: 'x-api-key',
      headers: { 'anthropic-version': '2023-06-01' },
    },
  },
  {
    label: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    origin: /^https:\/\/generativelanguage\.googleapis\.com$/,
    without: ['logprobs', 'seed'],
  },
];

const NO_THINKING = { chat_template_kwargs: { enable_thinking: false } };

export const OLLAMA: Service = { label: 'Ollama', effortNone: true, alternatives: 20, route: 'ollama' };

/** Servers that name themselves in the `owned_by` field of their model list. */
export const SERVERS_BY_OWNER: ReadonlyMap<string, Service> = new Map<string, Service>([
  ['llamacpp', { label: 'llama-server', alternatives: 20, extras: { top_k: 0, min_p: 0, ...NO_THINKING } }],
  ['vllm', { label: 'vLLM', alternatives: 20, extras: NO_THINKING, likelihoods: true }],
  ['organization_owner', { label: 'LM Studio', route: 'responses' }],
]);

/** It may be a proxy in front of vLLM. */
export const UNKNOWN_SERVER: Service = { label: 'OpenAI-compatible server', likelihoods: true };

/** Where Ollama, LM Studio, llama-server (new and old) and vLLM listen unless told otherwise. */
const USUAL_ADDRESSES = [11434, 1234, 9931, 8080, 8000].map((port) => `http://localhost:${port}/v1`);

/** Where to look for servers. `MAIEUTIC_SERVERS` lists other base URLs, or none if it is empty. */
export function candidateAddresses(): readonly string[] {
  return process.env.MAIEUTIC_SERVERS?.split(/[\s,]+/).filter(Boolean) ?? USUAL_ADDRESSES;
}

export const hostedService = (url: URL): HostedService | undefined =>
  HOSTED_SERVICES.find(({ origin }) => origin.test(url.origin));
