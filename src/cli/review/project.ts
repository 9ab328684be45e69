import { CORRECTION_FAILED } from '../../reasoning/correction/correct.js';
import type { KnownFact } from '../../reasoning/request.js';
import { ruleOptions } from '../../review/findings/severity.js';
import { withProjectNotices } from '../../review/notices.js';
import type { ReviewOptions } from '../../review/options.js';
import type { FileReview } from '../../review/result.js';
import { reviewDocuments } from '../../review/review.js';
import { parseTimeouts } from '../../syntax/parser.js';
import type { Engine } from '../../workspace/engine/engine.js';
import type { EvidenceScope } from '../../workspace/evidence/listing.js';
import { openEvidence } from '../../workspace/evidence/project-evidence.js';
import { lookupFrom, onLookupMissed } from '../lookup.js';
import type { ReviewCommandOptions } from './options.js';
import type { ReadInput } from './run.js';
import type { Changes } from './since/changes.js';
import { withSideEffects } from './since/side-effects.js';

/** The documents of one project, and what they are checked against. */
export interface ProjectJob extends Pick<ReadInput, 'project'> {
  readonly inputs: readonly ReadInput[];
  readonly command: ReviewCommandOptions;
  readonly scope: EvidenceScope;
  readonly facts: readonly KnownFact[];
  readonly changes: Changes | undefined;
}

export interface ProjectReview {
  readonly reviews: readonly FileReview[];
  /** Nothing failed, so another run would find the same. */
  readonly isWhole: boolean;
  readonly isLookupMissed: boolean;
  /** See `ProjectEvidence.unlisted`. */
  readonly unlisted: Readonly<Record<'found' | 'missed', readonly string[]>>;
}

export async function reviewProject(
  { inputs, command, project, scope, facts, changes }: ProjectJob,
  engine: Engine,
  onProgress: ReviewOptions['onProgress'],
  signal: AbortSignal,
): Promise<ProjectReview> {
  const { method, shareEvidence, exactOnly, shard, language } = command;
  const earlierTimeouts = parseTimeouts();
  const evidence = openEvidence(scope);
  let isLookupMissed = false;
  try {
    // A source that is missing stops the review before any model is asked.
    const notices = await evidence.notices(signal);
    const options: ReviewOptions = {
      check: { method, shareEvidence },
      lookup: await lookupFrom(command, scope.sources, signal),
      onLookupMissed() {
        isLookupMissed = true;
        onLookupMissed();
      },
      dismissed: project?.dismissed,
      ...ruleOptions(project?.rules),
      ...{ facts, evidence, exactOnly, selected: changes?.touch, shard, onProgress },
    };
    const documents = inputs.map(({ document }) => document);
    const own = await reviewDocuments(documents, engine, options, signal);
    const reviewed = { documents, scope, engine, options, language };
    const reviews = changes ? await withSideEffects(own, reviewed, changes, signal) : own;
    return {
      reviews: withProjectNotices(reviews, notices),
      isWhole: !reviews.some(hasFailure) && !evidence.hasProblems && parseTimeouts() === earlierTimeouts,
      isLookupMissed,
      unlisted: { found: [...evidence.unlisted.found], missed: [...evidence.unlisted.missed] },
    };
  } finally {
    evidence.dispose();
  }
}

function hasFailure({ error, sentences }: FileReview): boolean {
  const notices = sentences.flatMap(({ reports }) => reports.flatMap(({ notices }) => notices));
  return (
    error !== undefined ||
    sentences.some(({ error }) => error) ||
    notices.some((notice) => notice.startsWith(CORRECTION_FAILED))
  );
}
