import { conclude, firmThresholdOf } from '../report/conclude.js';
import type {
  BeliefSource,
  Embedder,
  Models,
  Pair,
  PairScores,
  Prompt,
  Usage,
  Verifier,
  WriteRequest,
} from '../../core/ports.js';
import type { CheckOptions } from '../request.js';
import { CLAIM_ID, type Draft, type Relation, type Report, type TreeNode } from '../report/report.js';

/** One report in the making: its tree so far, and the models, with a count of what they were asked. */
export class Inquiry {
  nodes: TreeNode[];
  relations: Relation[];
  /** The model's first answer stands for the tree. */
  isBrief = false;
  /** Replies that could be used, and those that could not. */
  readonly replies = { usable: 0, unusable: 0 };
  private readonly cost: { -readonly [Key in keyof Report['cost']]: number };
  private readonly started = performance.now();
  private beliefs: BeliefSource | null;
  private readonly scores = new Map<string, Promise<PairScores>>();
  private inFlight = 0;
  private roundIsCounted = false;

  constructor(
    private readonly start: Draft,
    private readonly models: Models,
    readonly signal: AbortSignal,
    private readonly options: Pick<CheckOptions, 'onProgress' | 'profileFor'> = {},
  ) {
    this.nodes = [...start.nodes];
    this.relations = [...start.relations];
    this.cost = { ...start.cost };
    this.beliefs = start.model?.beliefs ?? null;
  }

  node(id: string): TreeNode {
    return this.nodes.find((node) => node.id === id)!;
  }

  update(id: string, fields: Partial<TreeNode>): void {
    this.nodes = this.nodes.map((node) => (node.id === id ? { ...node, ...fields } : node));
  }

  /** Null for a refusal, or a reply with no whole sentence in it. */
  async write(request: WriteRequest): Promise<string | null> {
    const { text: written, ending } = await this.metered(this.models.language.write(request, this.signal));
    // A model may copy the escapes of the statement that it was quoted.
    const text = written.replaceAll('\\"', '"');
    const whole = ending === 'truncated' ? /^.*\p{Ll}{2}[.!?](?= \p{Lu})/u.exec(text)?.[0] : text;
    return this.counted(ending !== 'refused' && whole && /[\p{L}\p{N}]/u.test(whole) ? whole : null);
  }

  /** A greedy rewording, with room for a reply somewhat longer than the statement. */
  rewrite(prompt: (statement: string) => Prompt, statement: string): Promise<string | null> {
    const maxTokens = 24 + Math.ceil(statement.length / 2);
    return this.write({ prompt: prompt(statement), maxTokens, temperature: 0, seed: 0 });
  }

  async judge(prompt: Prompt): Promise<number | null> {
    const { pTrue, source } = await this.metered(this.models.language.judge(prompt, this.signal));
    if (pTrue !== null) this.beliefs = source;
    return this.counted(pTrue);
  }

  async likelihood(prompt: Prompt, text: string): Promise<number> {
    return (await this.metered(this.models.language.likelihood(prompt, text, this.signal))).logProbability;
  }

  /** It is asked about each pair once. */
  readonly verifier: Pick<Verifier, 'relate'> = {
    relate: (pairs, signal) => {
      const keyOf = ({ premise, hypothesis }: Pair): string => `${premise}\n${hypothesis}`;
      const unseen = [...new Map(pairs.map((pair) => [keyOf(pair), pair]))].filter(
        ([key]) => !this.scores.has(key),
      );
      const asked = unseen.map(([, pair]) => pair);
      const answers = asked.length > 0 ? this.models.verifier.relate(asked, signal) : Promise.resolve([]);
      for (const [at, [key]] of unseen.entries())
        this.scores.set(
          key,
          answers.then((scores) => scores[at]!),
        );
      this.cost.pairs += asked.length;
      return Promise.all(pairs.map((pair) => this.scores.get(keyOf(pair))!));
    },
  };

  get embedder(): Embedder {
    return this.models.embedder;
  }

  /** Whether the verdict on the claim, or on one of its parts, is firm as the tree stands. */
  isSettled(id: string): boolean {
    const report = this.report();
    const { marginal } = report.nodes.find((node) => node.id === id)!;
    if (id === CLAIM_ID) return report.verdict === 'supported' || report.verdict === 'refuted';
    return Math.max(marginal!, 1 - marginal!) >= firmThresholdOf(report);
  }

  announce(stage: string): void {
    this.signal.throwIfAborted();
    // A tree that is still growing has no verdict yet, however it leans.
    this.options.onProgress?.({ stage, report: { ...this.report(), verdict: 'unclear' } });
  }

  report(fields: Partial<Draft> = {}): Report {
    const { usable, unusable } = this.replies;
    const { name } = this.models.language;
    const asked = usable + unusable;
    const missing = `${unusable} of the model's ${asked} replies were refused, cut short or off the point, and were left out.`;
    return conclude({
      ...this.start,
      ...(this.isBrief && { brief: true }),
      nodes: this.nodes,
      relations: this.relations,
      ...(asked > 0 && {
        model: { name, beliefs: this.beliefs },
        profile: this.options.profileFor?.(name) ?? this.start.profile,
      }),
      ...(this.cost.pairs > this.start.cost.pairs && { verifier: this.models.verifier.name }),
      notices: unusable > 0 ? [...this.start.notices, missing] : this.start.notices,
      cost: {
        ...this.cost,
        milliseconds: this.cost.milliseconds + Math.round(performance.now() - this.started),
      },
      ...fields,
    });
  }

  private counted<T>(reply: T | null): T | null {
    this.replies[reply === null ? 'unusable' : 'usable']++;
    return reply;
  }

  /** A round starts with a request made while no other is waiting, and counts unless the cache answers all of it. */
  private async metered<T extends { usage: Usage }>(request: Promise<T>): Promise<T> {
    if (this.inFlight++ === 0) this.roundIsCounted = false;
    const reply = await request.finally(() => this.inFlight--);
    if (reply.usage.requests > 0 && !this.roundIsCounted) {
      this.cost.rounds++;
      this.roundIsCounted = true;
    }
    this.cost.requests += reply.usage.requests;
    this.cost.promptTokens += reply.usage.promptTokens;
    this.cost.outputTokens += reply.usage.outputTokens;
    return reply;
  }
}
