import { Positions } from '../../src/core/positions.js';
import type { ProseDocument } from '../../src/documents/document.js';
import { exactFindings } from '../../src/review/findings/exact.js';
import type { Finding } from '../../src/review/result.js';
import type { ProjectEvidence } from '../../src/workspace/evidence/project-evidence.js';

export async function findingsIn(document: ProseDocument, evidence: ProjectEvidence): Promise<Finding[]> {
  const positions = new Positions(document.text);
  const result = await evidence.checkExactly(document, new AbortController().signal);
  return exactFindings(result, (span) => positions.rangeOf(span));
}

/** `line` counts from 0. */
export const covers = ({ range }: Finding, line: number): boolean =>
  range.start.line <= line && line <= range.end.line;
