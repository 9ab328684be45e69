import { cleanClaim } from '../claims/clean.js';
import { verifierRelations } from './tree/consistency.js';
import { MaieuticError } from '../core/errors.js';
import { EvidenceReader } from './tree/grounding.js';
import { Inquiry } from './tree/inquiry.js';
import { negateByPrefix } from './tree/negation.js';
import type { Models } from '../core/ports.js';
import { explain, weigh } from './tree/reasons.js';
import { meansTheSame } from './tree/repeats.js';
import { CLAIM_ID, type Report, type TreeNode } from './report/report.js';
import type { CheckOptions, CheckRequest } from './request.js';
import { ancestorsOf, freeId, isReason, isRoot, newNode } from './tree/tree.js';

/**
 * Adds the user's own statement, pinned true, and lets the verifier link it to the claim and its reasons.
 * A reason that says the same already is pinned in its place.
 */
export async function addStatement(
  report: Report,
  text: string,
  models: Models,
  signal: AbortSignal,
): Promise<Report> {
  const inquiry = new Inquiry(report, models, signal);
  const statement = cleanClaim(text);
  for (const reason of report.nodes.filter(isReason)) {
    if (!(await meansTheSame(inquiry, statement, reason.text))) continue;
    inquiry.update(reason.id, { pin: true });
    return inquiry.report();
  }
  const from = newNode({
    id: freeId(report.nodes, 'U'),
    parent: CLAIM_ID,
    kind: 'user',
    text: statement,
    negation: negateByPrefix({ text: statement }),
    pin: true,
  });
  const targets = report.nodes.filter((node) => isRoot(node) || report.deciding.includes(node.id));
  inquiry.nodes.push(from);
  inquiry.relations.push(
    ...(await verifierRelations(
      inquiry,
      targets.map((to) => ({ from, to })),
    )),
  );
  return inquiry.report();
}

/** Asks why one statement would be true and why false. */
export async function digDeeper(
  report: Report,
  id: string,
  models: Models,
  { shareEvidence = false, lookUp }: Pick<CheckOptions, 'shareEvidence'> & Pick<CheckRequest, 'lookUp'>,
  signal: AbortSignal,
): Promise<Report> {
  const inquiry = new Inquiry(report, models, signal);
  const parent = inquiry.node(id);
  if (parent.kind === 'evidence' && models.language.remote && !shareEvidence) {
    throw new MaieuticError(
      'private-evidence',
      'Passages from your files are not sent to a remote model. Dig deeper under another statement, or turn on the setting maieutic.model.shareEvidence.',
    );
  }
  const isExplained = report.nodes.some((node) => node.parent === id && node.kind === 'explanation');
  const added = await explain(inquiry, [parent], isExplained ? 1 : 0);
  if (added.length === 0) {
    throw new MaieuticError(
      'unusable-answers',
      'The model gave no explanation. Try again, or choose another model.',
    );
  }
  // Only a claim that was looked up is known to be public, and what the user or a passage says may still not be.
  const wasLookedUp = report.nodes.some(
    ({ sourceKind }) => sourceKind === 'encyclopedia' || sourceKind === 'web',
  );
  const isOwn = ({ kind }: TreeNode): boolean => kind === 'evidence' || kind === 'user' || kind === 'fact';
  const isPublic = wasLookedUp && ![parent, ...ancestorsOf(report.nodes, parent)].some(isOwn);
  const reader = new EvidenceReader(inquiry, isPublic ? { lookUp } : {});
  if ((await weigh(inquiry, added, reader)).length === 0) {
    throw new MaieuticError(
      'unusable-answers',
      'The model only repeated what the tree says already. Dig deeper under another statement, or choose another model.',
    );
  }
  return inquiry.report();
}
