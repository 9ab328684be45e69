import * as vscode from 'vscode';
import { isDocument, languageOf } from '../../documents/languages.js';
import { leftOutReview, type FileReview } from '../../review/result.js';
import { selectedBy } from '../../workspace/project/reviewable.js';
import { loadProject } from '../../workspace/project/project.js';
import { MaieuticError } from '../../core/errors.js';
import type { Annotations } from '../draft/annotations.js';
import type { Host } from '../host.js';
import { projectRootOf } from '../project-root.js';
import { activeDocument, fileOf, partsOf, pathOf } from '../workspace-folder.js';
import { offerActions } from './actions.js';
import { showDiagnostics, type ProblemsPanel } from './diagnostics.js';
import { agreesToCost, showSummary } from './dialogs.js';
import { documentsIn } from './documents.js';
import { Rechecks } from './rechecks.js';
import type { Results } from './results/results.js';
import { prepareRun, type Run } from './run.js';
import { readTargets } from './targets.js';

/** Gives the texts to review, and names the files that it leaves out. */
type Listing = (
  signal: AbortSignal,
  leaveOut: (path: string, notice: string) => void,
) => Promise<vscode.Uri[]>;

const WORKSPACE = '';

/** Starts and stops reviews. A file has one at a time: the newer replaces the older. */
export class Reviews implements vscode.Disposable {
  private readonly results: Results;
  private readonly rechecks: Rechecks;
  private readonly problems: ProblemsPanel;
  /** By the path of the file, or `WORKSPACE`. */
  private readonly running = new Map<string, AbortController>();
  /** Files whose review was too costly for the user; saving them does not ask again. */
  private readonly declined = new Set<string>();
  private readonly parts: vscode.Disposable;

  constructor(
    private readonly host: Host,
    annotations: Annotations,
  ) {
    this.results = annotations.results;
    this.rechecks = new Rechecks(host, this.results, (uri) => this.reviewAgain(uri));
    this.problems = showDiagnostics(annotations);
    this.parts = vscode.Disposable.from(
      this.rechecks,
      this.problems,
      offerActions(host, annotations),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => this.forgetClosed(closed)),
    );
  }

  async reviewDocument(chosen: vscode.Uri | undefined): Promise<void> {
    const uri = chosen ?? activeDocument();
    if (uri) await this.review(pathOf(fileOf(uri)), false, async () => partsOf(uri));
    else
      void vscode.window.showInformationMessage('Open the document that you want reviewed, and try again.');
  }

  async reviewWorkspace(): Promise<void> {
    await this.review(WORKSPACE, false, async (signal, leaveOut) => {
      const paths = new Set<string>();
      for (const { uri } of vscode.workspace.workspaceFolders ?? []) {
        if (uri.scheme !== 'file') continue;
        for (const { path, leftOut } of await documentsIn(uri, signal)) {
          if (leftOut) leaveOut(path, leftOut);
          else paths.add(path);
        }
      }
      if (paths.size > 0) return [...paths].flatMap((path) => partsOf(vscode.Uri.file(path)));
      throw new MaieuticError(
        'empty-workspace',
        'The workspace has no documents on this disk. Open a folder with some, or use Review Document.',
      );
    });
  }

  /** Covers what Review Workspace would, and whatever was reviewed before. It never opens the model chooser. */
  async reviewSaved(uri: vscode.Uri): Promise<void> {
    const path = pathOf(uri);
    if (this.declined.has(path) || !languageOf(path) || !(await this.host.hasModel())) return;
    const root = projectRootOf(uri);
    const project = root ? await loadProject(root).catch(() => undefined) : undefined;
    const covered = project ? selectedBy(project)({ path }) : isDocument(path);
    if (covered || this.results.stageOf(path)) await this.review(path, true, async () => partsOf(uri));
  }

  clear(): void {
    for (const controller of this.running.values()) controller.abort();
    this.rechecks.clear();
    void this.results.clear();
  }

  dispose(): void {
    this.clear();
    this.parts.dispose();
  }

  private async review(key: string, quiet: boolean, list: Listing): Promise<void> {
    const controller = new AbortController();
    this.running.get(key)?.abort();
    this.running.set(key, controller);
    this.declined.delete(key);
    const startedAt = Date.now();
    const title = key === WORKSPACE ? 'Reviewing workspace' : 'Reviewing document';
    const job = async (progress: (message: string) => void, signal: AbortSignal): Promise<FileReview[]> => {
      const leftOut: FileReview[] = [];
      const uris = await list(signal, (path, notice) => {
        const review = leftOutReview(path, notice);
        void this.results.acceptUnread(review);
        leftOut.push(review);
      });
      const { projects, unreadable } = await readTargets(uris, !quiet, this.host.texts, signal);
      for (const review of unreadable) await this.results.acceptUnread(review);
      const runs: Run[] = [];
      for (const targets of projects) runs.push(await prepareRun(this.host, this.results, targets, signal));
      const { language } = (await this.host.engine()).models;
      if (
        !(await agreesToCost(
          language,
          runs.map(({ size }) => size),
        ))
      ) {
        this.declined.add(key);
        throw new vscode.CancellationError();
      }
      const reviews = [...leftOut, ...unreadable];
      for (const run of runs) reviews.push(...(await run.start(progress)));
      return reviews;
    };
    const reviews = await this.host.run({ title, quiet }, job, controller.signal);
    if (this.running.get(key) === controller) this.running.delete(key);
    if (!reviews) return;
    this.rechecks.watch(reviews, startedAt);
    await this.problems.drawn();
    showSummary(reviews, quiet);
  }

  /** One that is running sees for itself, when it ends, whether its sources have changed. */
  private reviewAgain(uri: vscode.Uri): void {
    const path = pathOf(fileOf(uri));
    if (this.declined.has(path) || this.running.has(path) || this.running.has(WORKSPACE)) return;
    void this.review(path, true, async () => partsOf(uri));
  }

  private forgetClosed(tabs: readonly vscode.Tab[]): void {
    const pathsOf = (some: readonly vscode.Tab[]): string[] =>
      some.flatMap(({ input }) =>
        input instanceof vscode.TabInputText || input instanceof vscode.TabInputNotebook
          ? pathOf(input.uri)
          : [],
      );
    const stillOpen = pathsOf(vscode.window.tabGroups.all.flatMap((group) => group.tabs));
    for (const path of pathsOf(tabs).filter((closed) => !stillOpen.includes(closed))) {
      // The next untitled text takes the same name.
      if (!this.running.has(path) && !path.startsWith('untitled:')) continue;
      this.running.get(path)?.abort();
      void this.results.clear(path);
    }
  }
}
