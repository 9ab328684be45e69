// Check and review as tools for coding agents, shared by `maieutic mcp` and the editor. Lines count from 1 here.
import { realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { z } from 'zod';
import type { ProseDocument } from '../documents/document.js';
import { Positions } from '../core/positions.js';
import { noticesOf } from '../review/notices.js';
import { leftOutReview, unreadReview, type FileReview } from '../review/result.js';
import { ruleOptions } from '../review/findings/severity.js';
import { describeSummary, overviewOf, type Doubt } from '../review/summary.js';
import { isSecretFile } from '../documents/secrets/files.js';
import { describeFailure, MaieuticError } from '../core/errors.js';
import type { Source } from '../core/places.js';
import { isInside, portablePath } from '../system/paths.js';
import type { ProjectEvidence } from '../workspace/evidence/project-evidence.js';
import { isIgnoredPath } from '../workspace/project/ignored/rules.js';
import { listReviewable, type Reviewable } from '../workspace/project/reviewable.js';
import type { Project } from '../workspace/project/project.js';
import { decidingWithPassages } from '../presentation/statement.js';
import { Pipeline, withNotices, type PipelineEngine } from '../workspace/pipeline.js';
import type { ReviewOptions } from '../review/options.js';
import { reviewDocuments } from '../review/review.js';

export interface AgentWorkspace extends Pick<
  ReviewOptions,
  'check' | 'facts' | 'onProgress' | 'lookup' | 'onLookupMissed'
> {
  readonly engine: PipelineEngine;
  /** Null where no folder is open. */
  readonly open: { readonly project: Project; readonly evidence: ProjectEvidence } | null;
  /** Where relative paths start, if not at the project's root. */
  readonly folder?: string;
  read(path: string): Promise<ProseDocument>;
}

export const checkInput = z.object({
  claim: z.string().describe('One factual statement, in English, that makes sense by itself.'),
  evidence: z
    .array(z.string().max(100_000))
    .max(20)
    .optional()
    .describe('Passages to check the claim against, instead of the project and general knowledge.'),
});

export const reviewInput = z.object({
  paths: z
    .array(z.string())
    .min(1)
    .max(200)
    .describe("Documents or folders, relative to the project's root."),
  exactOnly: z
    .boolean()
    .optional()
    .describe('Only compare names, paths and values with the code. It takes seconds and loads no model.'),
});

export async function checkForAgent(
  input: z.infer<typeof checkInput>,
  workspace: AgentWorkspace,
  signal: AbortSignal,
): Promise<object> {
  const { engine, open, facts, check, lookup, onLookupMissed } = workspace;
  // Agents fill an optional list with nothing, and mean none by it.
  const passages = input.evidence?.length ? input.evidence : undefined;
  const evidence = passages ? undefined : open?.evidence;
  const checked = await new Pipeline(engine, { check, facts, evidence, lookup, onLookupMissed }).check(
    { text: input.claim, passages },
    signal,
  );
  const report = withNotices(checked, await evidence?.notices(signal));
  const { claim, verdict, probability, basis, grounding, unverifiable, correction, notices } = report;
  const reasons = decidingWithPassages(report).map(({ text, value, source }) => ({
    text,
    holds: value,
    ...(source && placeOf(source, workspace)),
  }));
  return { claim, verdict, probability, basis, grounding, unverifiable, correction, reasons, notices };
}

export async function reviewForAgent(
  { paths, exactOnly }: z.infer<typeof reviewInput>,
  workspace: AgentWorkspace,
  signal: AbortSignal,
): Promise<object> {
  const { engine, open, check, facts, onProgress, lookup, onLookupMissed } = workspace;
  if (!open)
    throw new MaieuticError(
      'no-workspace',
      'No project is open. Open a folder and trust it, then try again.',
    );
  const { project, evidence } = open;
  const { documents, unread } = await readAll(paths, project, workspace, signal);
  const options = {
    check,
    facts,
    onProgress,
    evidence,
    lookup,
    onLookupMissed,
    exactOnly,
    dismissed: project.dismissed,
  };
  const reviews = await reviewDocuments(
    documents,
    engine,
    { ...options, ...ruleOptions(project.rules) },
    signal,
  );
  const all = [...reviews, ...unread];
  const nameOf = (path: string): string => nameIn(workspace, path);
  const failures = all.flatMap(({ path, error, sentences }) =>
    [error, ...sentences.map((sentence) => sentence.error)].flatMap((failure) =>
      failure ? `${nameOf(path)}: ${failure.message}` : [],
    ),
  );
  const notices = all.flatMap((review) =>
    noticesOf(review).map(
      ({ message, range }) => `${nameOf(review.path)}${range ? `:${range.start.line + 1}` : ''}: ${message}`,
    ),
  );
  if (documents.length === 0) throw new MaieuticError('no-match', [...failures, ...notices].join('\n'));
  const { summary, doubts } = overviewOf(all);
  return {
    outcome: describeSummary(summary),
    summary,
    findings: reviews.flatMap((review, index) => findingsOf(review, documents[index]?.text ?? '', workspace)),
    doubtful: doubts.slice(0, MOST_DOUBTS).map((doubt) => doubtOf(doubt, workspace)),
    moreDoubtful: Math.max(0, doubts.length - MOST_DOUBTS),
    errors: [...new Set(failures)],
    notices: [...(await evidence.notices(signal)), ...notices],
  };
}

/** A name that is refused, or a file that cannot be read, costs only itself. */
async function readAll(
  names: readonly string[],
  project: Project,
  workspace: AgentWorkspace,
  signal: AbortSignal,
): Promise<{ documents: ProseDocument[]; unread: FileReview[] }> {
  const unread: FileReview[] = [];
  const failed =
    (path: string) =>
    (error: unknown): [] => {
      signal.throwIfAborted();
      unread.push(unreadReview(path, describeFailure(error)));
      return [];
    };
  const named = new Set(names.map((name) => resolve(workspace.folder ?? project.root, name)));
  const files: Reviewable[][] = [];
  for (const path of named) files.push(await filesAt(path, project, signal).catch(failed(path)));
  const documents: ProseDocument[] = [];
  for (const { path, leftOut } of new Map(files.flat().map((file) => [file.path, file])).values()) {
    if (leftOut) unread.push(leftOutReview(path, leftOut));
    else documents.push(...(await workspace.read(path).then((document) => [document], failed(path))));
  }
  return { documents, unread };
}

/** A result quotes the file, so an agent may name only what the index itself would read. */
async function filesAt(path: string, project: Project, signal: AbortSignal): Promise<Reviewable[]> {
  const refuse = (reason: string): never => {
    throw new MaieuticError('no-match', `It ${reason}. Name a document or folder inside ${project.root}.`);
  };
  if (!isInside(project.root, path)) refuse('lies outside the project');
  const [root, real] = [
    await realpath(project.root),
    await realpath(path).catch(() => refuse('does not exist')),
  ];
  if (!isInside(root, real)) refuse('leads outside the project');
  const within = portablePath(root, real);
  if (
    isSecretFile(within) ||
    isSecretFile(`${within}/`) ||
    (within !== '' && (await isIgnoredPath(root, within)))
  )
    refuse('is ignored, or holds secrets');
  if (!(await stat(real)).isDirectory()) return [{ path }];
  const files = await listReviewable(project, path, signal);
  return files.length > 0 ? files : refuse('holds no documents');
}

function findingsOf({ path, findings }: FileReview, text: string, workspace: AgentWorkspace): object[] {
  const positions = new Positions(text);
  const textAt = ({ range }: Pick<Source, 'range'>): string => {
    const { start, end } = positions.spanOf(range);
    return text.slice(start, end);
  };
  return findings.map(({ rule, severity, range, message, related, fix }) => ({
    ...placeOf({ path, range }, workspace),
    rule,
    severity,
    text: textAt({ range }),
    message,
    evidence: related.map((source) => ({ ...placeOf(source, workspace), quote: source.quote })),
    fix: fix && {
      line: fix.range.start.line + 1,
      column: fix.range.start.character + 1,
      replace: textAt(fix),
      with: fix.text,
    },
  }));
}

const MOST_DOUBTS = 20;

function doubtOf({ path, standing }: Doubt, workspace: AgentWorkspace): object {
  const { sentence, leaning, reason, passage, recalled } = standing;
  return {
    ...placeOf({ path, range: sentence.range }, workspace),
    text: sentence.text,
    standing: standing.standing,
    leaning,
    reason,
    nearest: passage && { ...(passage.source && placeOf(passage.source, workspace)), quote: passage.text },
    recalled,
  };
}

function placeOf({ path, range, page }: Source, workspace: AgentWorkspace): object {
  if (page) return { title: page.title, url: page.url, credit: page.credit };
  return { path: nameIn(workspace, path), line: range.start.line + 1 };
}

function nameIn({ open, folder }: AgentWorkspace, path: string): string {
  const root = open?.project.root;
  return root && isInside(root, path) ? portablePath(folder ?? root, path) || '.' : path;
}
