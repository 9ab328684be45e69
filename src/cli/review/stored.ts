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
import { isUnlisted, listEvidence, refuse, stampOf, type Listed } from '../../workspace/evidence/listing.js';
import { isZim } from '../../workspace/lookup/settings.js';
import { settingsFrom } from '../engine.js';
import type { ProjectJob, ProjectReview } from './project.js';

export class StoredReview {
  private constructor(
    /** The job to review. Its files are those that the key was made from. */
    readonly job: ProjectJob,
    private readonly model: string,
    private readonly value: SealedValue<ProjectReview>,
  ) {}

  /** Undefined where a review depends on more than this machine's files and a known model. Call it before the review. */
  static async of(job: ProjectJob, signal: AbortSignal): Promise<StoredReview | undefined> {
    const { command, scope, changes } = job;
    const isOutside = command.lookup || scope.links || scope.sources.some(isZim) || changes;
    const isModelUnknown = command.baseUrl !== undefined && !command.model && !command.exactOnly;
    if (command.cache === false || isOutside || isModelUnknown) return undefined;
    try {
      const listed = await listEvidence(scope, (folder) => refuse(folder, 'it cannot be read'), signal);
      const model = await modelOf(job, signal);
      const value = new SealedValue<ProjectReview>(join(answersFolder(), 'reviews'), [
        model,
        await inputsOf(job, listed),
      ]);
      return new StoredReview({ ...job, scope: { ...scope, listed } }, model, value);
    } catch {
      // Whatever fails here fails again in the review, which reports it.
      return undefined;
    }
  }

  async recall(): Promise<ProjectReview | undefined> {
    const stored = this.value.read();
    if (!stored) return undefined;
    const { root } = this.job.scope;
    for (const path of stored.unlisted.found) if (!(await isUnlisted(root, path))) return undefined;
    for (const path of stored.unlisted.missed) if (await isUnlisted(root, path)) return undefined;
    return stored;
  }

  async keep(review: ProjectReview, signal: AbortSignal): Promise<void> {
    // Each claim reads the profile anew, so one that was fitted meanwhile has had a say.
    if (review.isWhole && (await modelOf(this.job, signal).catch(() => undefined)) === this.model)
      await this.value.write({ ...review, reviews: review.reviews.map(withoutCost) });
  }
}

async function inputsOf(
  { inputs, command, scope, facts, project }: ProjectJob,
  listed: readonly Listed[],
): Promise<object> {
  return {
    // A chunk is named after its content, and that of all it imports. Node brings the rules of Unicode.
    program: [
      import.meta.url,
      await stampOf({ path: fileURLToPath(import.meta.url), kind: 'named' }),
      process.version,
    ],
    command: { ...command, format: undefined },
    project: [scope, project?.rules, [...(project?.dismissed ?? [])], facts],
    documents: inputs.map(({ path, language, document }) => [
      path,
      language,
      document.text,
      document.notices,
    ]),
    files: [listed, await Promise.all(listed.map(stampOf))],
  };
}

async function modelOf({ command }: ProjectJob, signal: AbortSignal): Promise<string> {
  if (command.exactOnly) return '';
  const language = languageModel(settingsFrom(command), {});
  return JSON.stringify([await language.identity(signal), loadProfile(language.name)]);
}

const withoutCost = (review: FileReview): FileReview => ({
  ...review,
  sentences: review.sentences.map((sentence) => ({
    ...sentence,
    reports: sentence.reports.map((report) => ({ ...report, cost: NO_COST })),
  })),
});
