import { partsOf } from '../../claims/parts.js';
import { CLAIM_ID, type TreeNode } from '../report/report.js';
import { newNode } from './tree.js';

/** A node for each assertion of a compound claim. None for a simple one. */
export function partNodes(claim: string): TreeNode[] {
  const parts = partsOf(claim);
  if (parts.length === 1) return [];
  return parts.map((text, index) => newNode({ id: `P${index}`, parent: CLAIM_ID, kind: 'part', text }));
}
