import { join } from 'node:path';
import { MaieuticError } from '../../core/errors.js';
import type { FileReview } from '../../review/result.js';
import { dismissFinding, PROJECT_FILE } from '../../workspace/project/project.js';
import type { Input } from './inputs.js';

/** Checked before the review, which may take long. */
export function refuseWithoutProject(inputs: readonly Input[]): void {
  const outside = inputs.find(({ project }) => !project);
  if (!outside) return;
  throw new MaieuticError(
    'usage',
    `--dismiss-all writes to a project's ${PROJECT_FILE}, and ${outside.name} is in no project. Create that file, with {"version": 1}, in a folder above it.`,
  );
}

/** Records the findings in their projects' files, and returns the reviews as the next run will give them. */
export async function dismissAll(
  reviews: readonly FileReview[],
  inputs: readonly Input[],
): Promise<FileReview[]> {
  const roots = new Map(inputs.map(({ path, project }) => [path, project!.root]));
  for (const root of new Set(roots.values())) {
    const findings = reviews.flatMap((review) => (roots.get(review.path) === root ? review.findings : []));
    if (findings.length > 0)
      await dismissFinding(
        root,
        findings.map(({ key }) => key),
      );
    console.error(`Findings dismissed in ${join(root, PROJECT_FILE)}: ${findings.length}.`);
  }
  return reviews.map((review) =>
    review.findings.length === 0
      ? review
      : { ...review, findings: [], dismissed: (review.dismissed ?? 0) + review.findings.length },
  );
}
