import { OPTIONAL_FIELDS, type LimitField, type OptionalField, type Service } from './catalog.js';
import { toMessages, type ChatRequest } from './chat.js';

export type RequestBody = Readonly<Record<string, unknown>>;

const THINKING_TOKENS = 4096;
const BLAMED_FIELD = new RegExp(`\\b(${OPTIONAL_FIELDS.join('|')}|max_(completion_)?tokens)\\b`, 'g');
const UNLOCKED_BY_NO_EFFORT: readonly string[] = ['temperature', 'top_p', 'logprobs', 'top_logprobs'];

/** What one model at one address accepts: the service's entry at first, then whatever its replies have shown. */
export class RequestProfile {
  private readonly rejected: Set<OptionalField>;
  private limitField: LimitField;
  private effortNone: boolean;
  private systemRole = true;
  private thinkingTokens = 0;

  constructor(private readonly service: Service) {
    this.rejected = new Set(service.without);
    this.limitField = service.limitField ?? 'max_tokens';
    this.effortNone = service.effortNone ?? false;
  }

  get alternatives(): number {
    return this.service.alternatives ?? 5;
  }

  get allowsLogprobs(): boolean {
    return !this.rejected.has('logprobs');
  }

  get thinks(): boolean {
    return this.thinkingTokens > 0;
  }

  outputLimit(request: ChatRequest): number {
    return request.maxTokens + this.thinkingTokens;
  }

  /** `n` and `stop` are never sent: too many services reject or ignore them. */
  chatBody(model: string, request: ChatRequest): RequestBody {
    const logprobs = request.logprobs && this.allowsLogprobs;
    const optional: Record<OptionalField, unknown> = {
      temperature: request.temperature,
      top_p: request.temperature > 0 ? 1 : undefined,
      seed: request.seed,
      logprobs: logprobs || undefined,
      top_logprobs: logprobs ? this.alternatives : undefined,
      reasoning_effort: this.effortNone ? 'none' : undefined,
    };
    const accepted = OPTIONAL_FIELDS.filter(
      (field) => optional[field] !== undefined && !this.rejected.has(field),
    );
    return {
      model,
      messages: toMessages(request.prompt, this.systemRole),
      [this.limitField]: this.outputLimit(request),
      ...Object.fromEntries(accepted.map((field) => [field, optional[field]])),
      ...this.service.extras,
    };
  }

  /** For a model that spent its whole budget before it began to answer. */
  allowThinking(): void {
    this.thinkingTokens = THINKING_TOKENS;
    this.effortNone = true;
  }

  /** A copy to try a guess on, so that a wrong guess leaves this profile as it was. */
  without(field: OptionalField): RequestProfile {
    const rejected = new Set([...this.rejected, field]);
    return Object.assign(new RequestProfile(this.service), this, { rejected });
  }

  /** Takes over what a trial that worked has shown. */
  adopt(trial: RequestProfile): void {
    for (const field of trial.rejected) this.rejected.add(field);
  }

  /** Takes in why `sent` was rejected. A whole wave may bring the same complaint, so this is idempotent. */
  learn(complaint: string, sent: RequestBody): void {
    const field = complaint.match(BLAMED_FIELD)?.find((name) => name in sent);
    if (/output limit/i.test(complaint)) this.allowThinking();
    else if (field === 'max_tokens') this.limitField = 'max_completion_tokens';
    else if (field === 'max_completion_tokens') this.limitField = 'max_tokens';
    else if (field) this.reject(field as OptionalField, sent);
    else if (/system (role|message)|developer instruction|roles must alternate/i.test(complaint)) {
      this.systemRole = false;
    }
  }

  private reject(field: OptionalField, sent: RequestBody): void {
    const effortUntried = !('reasoning_effort' in sent) && !this.rejected.has('reasoning_effort');
    if (effortUntried && UNLOCKED_BY_NO_EFFORT.includes(field)) this.effortNone = true;
    else this.rejected.add(field);
  }
}
