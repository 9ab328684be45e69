import { isToldFromNegation } from './tree/belief.js';
import { cleanClaim } from '../claims/clean.js';
import { verifierRelations } from './tree/consistency.js';
import { MaieuticError } from '../core/errors.js';
import { abduce, assess } from './tree/explanations.js';
import { Inquiry } from './tree/inquiry.js';
import { link } from './methods/maieutic.js';
import { negateByPrefix, negateCheaply } from './tree/negation.js';
import type { Models } from '../core/ports.js';
import { CLAIM_ID, type Report } from './report/report.js';
import type { CheckOptions } from './request.js';
import { freeId, isRoot, newNode } from './tree/tree.js';

/** Adds the user's own statement, pinned true, and lets the verifier link it to the claim and its reasons. */
export async function addStatement(
  report: Report,
  text: string,
  models: Models,
  signal: AbortSignal,
): Promise<Report> {
  const inquiry = new Inquiry(report, models, signal);
  const statement = cleanClaim(text);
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
  { shareEvidence = false }: Pick<CheckOptions, 'shareEvidence'>,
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
  const added = await abduce(inquiry, [parent], {
    width: 1,
    temperature: isExplained ? 1 : 0,
    abductive: true,
  });
  if (added.length === 0) {
    throw new MaieuticError(
      'unusable-answers',
      'The model gave no explanation. Try again, or choose another model.',
    );
  }
  await assess(inquiry, added, negateCheaply);
  const children = added.map((node) => inquiry.node(node.id));
  for (const child of children) inquiry.update(child.id, { pruned: !isToldFromNegation(child) });
  if (children.some(isToldFromNegation)) {
    for (let above: string | null = id; above !== null; above = inquiry.node(above).parent) {
      inquiry.update(above, { pruned: false });
    }
  }
  await link(inquiry, children);
  return inquiry.report();
}
