import { conclude } from './conclude.js';
import { evidenceFrom, type Testimony } from '../../evidence/reading/read.js';
import { DEFAULT_PROFILE } from '../calibration/profile.js';
import { CLAIM_ID, type Report } from './report.js';
import { newNode } from '../tree/tree.js';

/** A report for a claim that was compared with its evidence exactly, so that it is shown and argued with like any other. */
export function reportFromTestimony(claim: string, testimony: Testimony): Report {
  const { nodes, relations } = evidenceFrom([testimony]);
  return conclude({
    version: 1,
    claim,
    method: 'maieutic',
    nodes: [newNode({ id: CLAIM_ID, parent: null, kind: 'claim', text: claim }), ...nodes],
    relations,
    model: null,
    profile: DEFAULT_PROFILE,
    notices: [],
    cost: { requests: 0, rounds: 0, promptTokens: 0, outputTokens: 0, pairs: 0, milliseconds: 0 },
  });
}
