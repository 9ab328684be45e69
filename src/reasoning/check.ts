import { proposeCorrection } from './tree/blind-question.js';
import { triage } from '../claims/triage.js';
import { cleanClaim } from '../claims/clean.js';
import { describeFailure, MaieuticError } from '../core/errors.js';
import { readEvidence } from '../evidence/reading/read.js';
import { takeTree } from './tree/given.js';
import { Inquiry } from './tree/inquiry.js';
import { applyFacts } from './tree/known-facts.js';
import { chainOfThought, direct, generatedKnowledge, selfConsistency } from './methods/baselines.js';
import { maieutic } from './methods/maieutic.js';
import { paper } from './methods/paper.js';
import type { Models } from '../core/ports.js';
import { DEFAULT_PROFILE, GIVEN_TREE_PROFILE, shippedProfile } from './calibration/profile.js';
import { CLAIM_ID, type Cost, type Draft, type Method, type Report } from './report/report.js';
import type { CheckOptions, CheckRequest, TreeShape } from './request.js';
import { newNode } from './tree/tree.js';

const GROW: Record<Method, (inquiry: Inquiry, shape: Partial<TreeShape>) => Promise<void>> = {
  maieutic,
  paper,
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
  const correction = proposeCorrection(report);
  if (correction === null) return report;
  const second = { profileFor: options.profileFor, shape: { depth: 1 } };
  try {
    const { verdict, cost } = await reason(
      { ...request, claim: correction },
      models,
      second,
      signal,
      report.cost,
    );
    return { ...report, ...(verdict === 'supported' && { correction }), cost };
  } catch (error) {
    signal.throwIfAborted();
    const notice = `A correction could not be checked, so none is offered. ${describeFailure(error).message}`;
    return { ...report, notices: [...report.notices, notice] };
  }
}

async function reason(
  request: CheckRequest,
  models: Models,
  { method = 'maieutic', shape = {}, profileFor = shippedProfile, onProgress }: CheckOptions,
  signal: AbortSignal,
  cost: Cost = { requests: 0, rounds: 0, promptTokens: 0, outputTokens: 0, pairs: 0, milliseconds: 0 },
): Promise<Report> {
  const claim = cleanClaim(request.claim);
  const draft: Draft = {
    version: 1,
    claim,
    method,
    nodes: [newNode({ id: CLAIM_ID, parent: null, kind: 'claim', text: claim })],
    relations: [],
    model: null,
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
    const unverifiable = request.tree ? null : await investigate(inquiry, request, method, shape);
    await applyFacts(inquiry, request.facts ?? []);
    return inquiry.report(unverifiable === null ? {} : { unverifiable });
  } finally {
    finished.abort();
  }
}

/** Evidence this strong outranks whatever the model remembers, so the model is not asked. */
const TELLING_EVIDENCE = 0.75;

/** Reads the evidence and, unless that tells, asks the model. Returns why the claim is unverifiable, if it is. */
async function investigate(
  inquiry: Inquiry,
  { evidence = [], evidenceOnly = false }: CheckRequest,
  method: Method,
  shape: Partial<TreeShape>,
): Promise<string | null> {
  const claim = inquiry.node(CLAIM_ID).text;
  const sorted = triage(claim);
  if (evidence.length > 0 && sorted.kind !== 'unverifiable') {
    inquiry.announce('Reading the evidence');
    const { nodes, relations } = await readEvidence(claim, evidence, inquiry.verifier, inquiry.signal);
    inquiry.nodes.push(...nodes);
    inquiry.relations.push(...relations);
    if (relations.some(({ strength }) => strength >= TELLING_EVIDENCE)) return null;
  }
  if (sorted.kind !== 'general') return sorted.reason;
  if (evidenceOnly) {
    return inquiry.relations.length > 0
      ? 'The evidence does not settle this, and no model can know it.'
      : 'No evidence was found for or against this, and no model can know it.';
  }

  await GROW[method](inquiry, shape);
  if (inquiry.nodes.every(({ pTrue, pTrueOfNegation }) => pTrue === null && pTrueOfNegation === null)) {
    throw new MaieuticError(
      'unusable-answers',
      'The model answered neither "True" nor "False", so the claim was not checked. Reword the claim, or choose another model.',
    );
  }
  return null;
}
