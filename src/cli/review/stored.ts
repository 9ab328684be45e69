// A finished review is kept, and given again for as long as nothing that it rests on has changed.
// This file must not import the checks: loading them would take longer than all the rest.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SealedValue } from '../../models/cache/sealed-value.js';
import { answersFolder } from '../../models/store/folder.js';
import { NO_COST } from '../../reasoning/report/report.js';
import type { FileReview } from '../../review/result.js';
import { languageModel } from '../../workspace/engine/models.js';
import { loadProfile } from '../../workspace/engine/profiles.js';
import { isUnlisted, listEvidence, stampOf } from '../../workspace/evidence/listing.js';
import { isZim } from '../../workspace/lookup/settings.js';
import { settingsFrom } from '../engine.js';
import type { ProjectJob, ProjectReview } from './project.js';

export class StoredReview {
  private constructor(
    private readonly value: SealedValue<ProjectReview>,
    private readonly root: string | null,
  ) {}

  /** Undefined where a review depends on more than this machine's files and a known model. Call it before the review. */
  static async of(job: ProjectJob, signal: AbortSignal): Promise<StoredReview | undefined> {
    const { command, scope, changes } = job;
    const isOutside = command.lookup || scope.links || scope.sources.some(isZim) || changes;
    const isModelUnknown = command.baseUrl !== undefined && !command.model && !command.exactOnly;
    if (command.cache === false || isOutside || isModelUnknown) return undefined;
    // Whatever fails here fails again in the review, which reports it.
    const inputs = await inputsOf(job, signal).catch(() => undefined);
    return inputs && new StoredReview(new SealedValue(join(answersFolder(), 'reviews'), inputs), scope.root);
  }

  async recall(): Promise<ProjectReview | undefined> {
    const stored = this.value.read();
    for (const [path, was] of stored?.unlisted ?? [])
      if ((await isUnlisted(this.root, path)) !== was) return undefined;
    return stored;
  }

  async keep(review: ProjectReview): Promise<void> {
    if (review.isWhole) await this.value.write({ ...review, reviews: review.reviews.map(withoutCost) });
  }
}

async function inputsOf(job: ProjectJob, signal: AbortSignal): Promise<object> {
  const { inputs, command, scope, facts, project } = job;
  const unreadable: string[] = [];
  const listed = await listEvidence(scope, (folder) => unreadable.push(folder), signal);
  return {
    program: await stampOf({ path: fileURLToPath(import.meta.url), kind: 'named' }),
    command: { ...command, format: undefined },
    model: command.exactOnly || (await modelOf(job, signal)),
    project: [scope, project?.rules, [...(project?.dismissed ?? [])], facts],
    documents: inputs.map(({ path, language, document }) => [
      path,
      language,
      document.text,
      document.notices,
    ]),
    files: [listed, await Promise.all(listed.map(stampOf)), unreadable],
  };
}

async function modelOf({ command }: ProjectJob, signal: AbortSignal): Promise<object> {
  const language = languageModel(settingsFrom(command), {});
  return [await language.identity(signal), loadProfile(language.name)];
}

const withoutCost = (review: FileReview): FileReview => ({
  ...review,
  sentences: review.sentences.map((sentence) => ({
    ...sentence,
    reports: sentence.reports.map((report) => ({ ...report, cost: NO_COST })),
  })),
});
