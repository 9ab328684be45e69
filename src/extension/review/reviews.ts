import * as vscode from 'vscode';
import { isDocument, languageOf } from '../../documents/languages.js';
import { leftOutReview, type FileReview } from '../../review/result.js';
import { selectedBy } from '../../workspace/project/reviewable.js';
import { loadProject } from '../../workspace/project/project.js';
import { Inclusions } from '../../workspace/project/included.js';
import { MaieuticError } from '../../core/errors.js';
import type { Host } from '../host.js';
import { projectRootOf } from '../project-root.js';
import { fileOf, pathOf } from '../workspace-folder.js';
import { offerActions } from './actions.js';
import { showDiagnostics } from './diagnostics.js';
import { agreesToCost, showSummary } from './dialogs.js';
import { documentsIn } from './documents.js';
import { onDidUpdateEvidence } from './projects.js';
import { Results } from './results.js';
import { prepareRun, type Run } from './run.js';
import { Snapshot } from './snapshot.js';
import { followInclusions, partsOf, takeText, type Text } from './texts.js';

/** Gives the texts to review, and names the files that it leaves out. */
type Listing = (
  signal: AbortSignal,
  leaveOut: (path: string, notice: string) => void,
) => Promise<vscode.Uri[]>;

const WORKSPACE = '';

/** Starts and stops reviews. A file has one at a time: the newer replaces the older. */
export class Reviews implements vscode.Disposable {
  private readonly results = new Results();
  /** By the path of the file, or `WORKSPACE`. */
  private readonly running = new Map<string, AbortController>();
  /** Files whose review was too costly for the user; saving them does not ask again. */
  private readonly declined = new Set<string>();
  private readonly parts: vscode.Disposable;

  constructor(private readonly host: Host) {
    this.parts = vscode.Disposable.from(
      this.results,
      showDiagnostics(this.results),
      offerActions(host, this.results),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => this.cancelClosed(closed)),
      onDidUpdateEvidence((path) => this.recheckCiting(path)),
    );
  }

  async reviewDocument(chosen: vscode.Uri | undefined): Promise<void> {
    const { activeNotebookEditor, activeTextEditor } = vscode.window;
    const uri = chosen ?? activeNotebookEditor?.notebook.uri ?? activeTextEditor?.document.uri;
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
    if (covered || this.results.get(path)) await this.review(path, true, async () => partsOf(uri));
  }

  clear(): void {
    for (const controller of this.running.values()) controller.abort();
    for (const { snapshot } of this.results.all()) this.results.delete(snapshot.path);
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
    const title = key === WORKSPACE ? 'Reviewing workspace' : 'Reviewing document';
    const job = async (progress: (message: string) => void, signal: AbortSignal): Promise<FileReview[]> => {
      const leftOut: FileReview[] = [];
      const uris = await list(signal, (path, notice) => {
        const review = leftOutReview(path, notice);
        this.results.set({ snapshot: new Snapshot(vscode.Uri.file(path), ''), review, together: new Map() });
        leftOut.push(review);
      });
      const { runs, unreadable } = await this.prepare(uris, !quiet, signal);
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
    if (reviews) showSummary(reviews, quiet);
  }

  private async prepare(
    uris: readonly vscode.Uri[],
    withIncluded: boolean,
    signal: AbortSignal,
  ): Promise<{ runs: Run[]; unreadable: FileReview[] }> {
    const byProject = new Map<string | undefined, [Text, ...Text[]]>();
    const unreadable: FileReview[] = [];
    const inclusions = new Inclusions(signal);
    // It grows while it is walked.
    const wanted = new Map(uris.map((uri) => [pathOf(uri), uri]));
    for (const uri of wanted.values()) {
      const taken = await takeText(this.host, this.results, uri, signal);
      const text =
        withIncluded && 'document' in taken
          ? await followInclusions(taken, inclusions, (file) => wanted.set(pathOf(file), file))
          : taken;
      const root = projectRootOf(uri);
      if (!('document' in text)) unreadable.push(text);
      else if (!byProject.get(root)?.push(text)) byProject.set(root, [text]);
    }
    const runs: Run[] = [];
    for (const texts of byProject.values())
      runs.push(await prepareRun(this.host, this.results, texts, signal));
    return { runs, unreadable };
  }

  private cancelClosed(tabs: readonly vscode.Tab[]): void {
    const pathsOf = (some: readonly vscode.Tab[]): string[] =>
      some.flatMap(({ input }) =>
        input instanceof vscode.TabInputText || input instanceof vscode.TabInputNotebook
          ? pathOf(input.uri)
          : [],
      );
    const stillOpen = pathsOf(vscode.window.tabGroups.all.flatMap((group) => group.tabs));
    for (const path of pathsOf(tabs).filter((closed) => !stillOpen.includes(closed))) {
      if (!this.running.has(path)) continue;
      this.running.get(path)?.abort();
      this.results.delete(path);
    }
  }

  private recheckCiting(changed: string): void {
    for (const { snapshot, review, cancelled } of this.results.all()) {
      const sources = [
        ...review.findings.flatMap(({ rule, related }) => (rule === 'contradiction' ? [] : related)),
        ...review.sentences.flatMap(({ reports }) =>
          reports.flatMap(({ nodes }) => nodes.flatMap(({ source }) => source ?? [])),
        ),
      ];
      const path = pathOf(fileOf(snapshot.uri));
      if (cancelled || path === changed || this.declined.has(path) || this.running.has(WORKSPACE)) continue;
      if (sources.some((source) => source.path === changed))
        void this.review(path, true, async () => partsOf(snapshot.uri));
    }
  }
}
