import * as vscode from 'vscode';
import type { Reader } from '../workspace/reader/client.js';
import { METHODS } from '../reasoning/report/report.js';
import { registerAgentTools } from './agents/register.js';
import { GivenReports } from './checks/given-reports.js';
import { History } from './checks/history.js';
import { registerChecks } from './checks/register.js';
import { RunningChecks } from './checks/running.js';
import { Downloads } from './downloads.js';
import { Annotations } from './draft/annotations.js';
import { registerDraft } from './draft/register.js';
import { EngineAccess } from './engine-access.js';
import { EditorTexts } from './follow/editor-texts.js';
import type { Host } from './host.js';
import { chooseLookup, offerLookupOnce } from './lookup/chooser.js';
import { registerModelAccess } from './models/model-access.js';
import { registerPages } from './pages.js';
import { Panel } from './panel/panel.js';
import { Webview } from './panel/webview.js';
import { registerReview } from './review/register.js';
import { openSample } from './sample.js';
import { registerSources } from './sources/register.js';
import { registerStatusItem } from './status-item.js';
import { Tasks } from './tasks.js';

/** Wires the parts together. It loads no model, parser or index. */
export function activate(context: vscode.ExtensionContext): void {
  const own = <T extends vscode.Disposable>(part: T): T => (context.subscriptions.push(part), part);
  const log = own(vscode.window.createOutputChannel('Maieutic', { log: true }));
  const models = registerModelAccess(context, log);
  const tasks = own(new Tasks(log));
  const downloads = own(new Downloads(tasks));
  const engines = own(new EngineAccess(models, downloads, tasks));
  const storage = context.storageUri ?? context.globalStorageUri;
  let startedReader: Promise<Reader> | undefined;
  const reader = (): Promise<Reader> =>
    (startedReader ??= import('../workspace/reader/client.js').then(({ Reader }) => own(new Reader())));
  const texts = own(new EditorTexts(reader));
  const history = own(new History(vscode.Uri.joinPath(storage, 'history').fsPath, texts, log));
  const annotations = own(
    new Annotations(texts, history, vscode.Uri.joinPath(storage, 'verified.json').fsPath),
  );
  const webview = own(new Webview(context.extensionUri, log));
  const panel = own(new Panel(webview, history, downloads, context.workspaceState));
  const givenReports = own(new GivenReports(history, panel, texts));

  const host: Host = {
    context,
    log,
    texts,
    async engine() {
      const engine = await engines.engine();
      await offerLookupOnce(context);
      return engine;
    },
    hasModel: async () => (await models.current()) !== undefined,
    reader,
    checkOptions() {
      const settings = vscode.workspace.getConfiguration('maieutic');
      return {
        method: METHODS.find((method) => method === settings.get('method')),
        shareEvidence: settings.get('model.shareEvidence') === true,
      };
    },
    run: (task, job, signal) => tasks.run(task, job, signal),
    showReport: (report, origin, nodeId, onArgued) => givenReports.show(report, origin, nodeId, onArgued),
  };
  const workbench = { host, tasks, history, panel, running: own(new RunningChecks(context.workspaceState)) };

  context.subscriptions.push(
    registerChecks(workbench),
    registerDraft(workbench, annotations),
    registerPages(),
    registerSources(host),
    registerStatusItem(tasks, downloads),
    webview.onMessage(async (message) => (await import('./panel/actions.js')).act(message, workbench)),
    vscode.commands.registerCommand('maieutic.cancel', () => tasks.cancelAll()),
    vscode.commands.registerCommand('maieutic.calibrate', async () =>
      // Reviews remember their reports for as long as the engine lasts.
      (await import('./models/calibrate.js')).calibrate(host, () => void engines.release(tasks.idle())),
    ),
    vscode.commands.registerCommand('maieutic.chooseLookup', chooseLookup),
    vscode.commands.registerCommand('maieutic.showLog', () => log.show()),
    vscode.commands.registerCommand('maieutic.openSample', () => openSample(context.extensionUri)),
    vscode.commands.registerCommand('maieutic.manageStorage', async () =>
      (await import('./storage.js')).manageStorage(
        tasks,
        () => (downloads.forgetConsent(), engines.release()),
      ),
    ),
  );
  registerReview(host, annotations);
  registerAgentTools(host);
}
