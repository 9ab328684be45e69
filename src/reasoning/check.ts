import { isUnjudged } from './tree/belief.js';
import { cleanClaim } from '../claims/clean.js';
import { MaieuticError } from '../core/errors.js';
import { triage } from '../claims/triage.js';
import { withCorrection } from './correction/correct.js';
import { EvidenceReader } from './tree/grounding.js';
import type { MayRead } from './tree/testimony.js';
import { takeTree } from './tree/given.js';
import { Inquiry } from './tree/inquiry.js';
import { applyFacts } from './tree/known-facts.js';
import { chainOfThought, direct, generatedKnowledge, selfConsistency } from './methods/baselines.js';
import { maieutic } from './methods/maieutic.js';
import { paper } from './methods/paper.js';
import type { Models } from '../core/ports.js';
import { DEFAULT_PROFILE, GIVEN_TREE_PROFILE, shippedProfile } from './calibration/profile.js';
import { CLAIM_ID, NO_COST, type Cost, type Draft, type Method, type Report } from './report/report.js';
import type { CheckOptions, CheckRequest } from './request.js';
import { newNode } from './tree/tree.js';

const GROW: Record<
  Method,
  (inquiry: Inquiry, options: CheckOptions, reader: EvidenceReader) => Promise<void>
> = {
  maieutic,
  paper: (inquiry, { shape = {} }) => paper(inquiry, shape),
  direct,
  cot: chainOfThought,
  'self-consistency': selfConsistency,
  knowledge: generatedKnowledge,
};

/** One claim to one report. A failure rejects; it is never a verdict. */
export async function checkClaim(
  request: CheckRequest,
  models: Models,
  options: CheckOptions,
  signal: AbortSignal,
): Promise<Report> {
  const report = await reason(request, models, options, signal);
  const second = { ...options, method: undefined, shape: { depth: 1 }, onProgress: undefined };
  const recheck = (again: CheckRequest, cost: Cost): Promise<Report> =>
    reason(again, models, second, signal, cost);
  return withCorrection(report, request, { verifier: models.verifier, recheck }, signal);
}

async function reason(
  request: CheckRequest,
  models: Models,
  options: CheckOptions,
  signal: AbortSignal,
  cost = NO_COST,
): Promise<Report> {
  const { method = 'maieutic', profileFor = shippedProfile, onProgress } = options;
  // "Default: 5" would pass for code, and yet has a value that was compared.
  const claim = request.comparisons?.length ? request.claim : cleanClaim(request.claim);
  const draft: Draft = {
    version: 1,
    claim,
    method,
    grounding: null,
    nodes: [newNode({ id: CLAIM_ID, parent: null, kind: 'claim', text: claim })],
    relations: [],
    model: null,
    verifier: null,
    profile: request.tree ? GIVEN_TREE_PROFILE : DEFAULT_PROFILE,
    notices: [],
    cost,
  };
  // When one request of a wave fails, the others are no longer wanted.
  const finished = new AbortController();
  const inquiry = new Inquiry(draft, models, AbortSignal.any([signal, finished.signal]), {
    profileFor,
    onProgress,
  });
  try {
    if (request.tree) await takeTree(inquiry, request.tree, method);
    const fields = request.tree ? {} : await investigate(inquiry, request, models, options);
    await applyFacts(inquiry, request.facts ?? []);
    return inquiry.report(fields);
  } finally {
    finished.abort();
  }
}

/** Reads the evidence, and asks the model about what that leaves open. */
async function investigate(
  inquiry: Inquiry,
  request: CheckRequest,
  { language }: Models,
  options: CheckOptions,
): Promise<Pick<Draft, 'grounding' | 'unverifiable'>> {
  const { method = 'maieutic', shareEvidence = false } = options;
  const { evidence = [], comparisons = [] } = request;
  const standing = request.triage ?? triage(inquiry.node(CLAIM_ID).text);
  if (standing.kind === 'unverifiable' && comparisons.length === 0) return { unverifiable: standing.reason };
  // Whoever gives passages with a claim asks what they say, and is promised that no language model runs.
  const isGiven = evidence.some(({ kind }) => kind === 'given');
  const mayRead: MayRead = (source) =>
    !isGiven && !source.incidental && (!source.private || !language.remote || shareEvidence);

  const reader = new EvidenceReader(inquiry, { ...request, mayRead });
  if (evidence.length + comparisons.length > 0) {
    inquiry.announce('Reading the evidence');
    await reader.readClaim();
    if (inquiry.isSettled(CLAIM_ID)) return reader.outcome;
  }
  if (standing.kind !== 'general') return { ...reader.outcome, unverifiable: standing.reason };
  if (isGiven)
    return { ...reader.outcome, unverifiable: 'The evidence that was given does not settle this.' };

  await GROW[method](inquiry, options, reader);
  if (inquiry.nodes.every(isUnjudged) && inquiry.replies.unusable > 0) {
    throw new MaieuticError(
      'unusable-answers',
      'The model answered neither "True" nor "False", so the claim was not checked. Reword the claim, or choose another model.',
    );
  }
  return reader.outcome;
}
