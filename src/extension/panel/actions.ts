import * as vscode from 'vscode';
import type { PanelMessage } from '../../../webview/protocol.js';
import { reportToMarkdown } from '../../presentation/markdown.js';
import { describeFailure } from '../../core/errors.js';
import { addStatement, digDeeper } from '../../reasoning/extend.js';
import type { Models } from '../../core/ports.js';
import type { Report } from '../../reasoning/report/report.js';
import { examineAgain, recheck } from '../checks/check-claim.js';
import type { Check } from '../checks/check.js';
import { applyCorrection } from '../checks/correction.js';
import { revealOrigin } from '../checks/origin.js';
import type { Workbench } from '../checks/workbench.js';
import { keepFact } from '../known-facts.js';
import { lookupOptions } from '../lookup/options.js';
import { projectOf } from '../review/projects.js';
import { lookupQuery } from '../../evidence/encyclopedia/query.js';
import { openSource } from '../open-source.js';
import { folderOf } from '../workspace-folder.js';
import { saveReport } from './report-files.js';

type CheckMessage = Extract<PanelMessage, { checkId: string }>;

/** Does what the reader asked for in the panel. A failure is shown there, and the report stays. */
export async function act(message: PanelMessage, workbench: Workbench): Promise<void> {
  const { panel } = workbench;
  const { check, activity } = panel;
  switch (message.type) {
    case 'ready':
      return panel.resend();
    case 'cancel':
      return activity?.cancel?.();
    case 'retry':
      return check ? recheck(check, workbench) : activity?.retry?.();
    case 'chooseModel':
      return vscode.commands.executeCommand('maieutic.chooseModel');
    // A pin counts even if the panel has moved on to another check meanwhile.
    case 'reportChanged':
      return panel.acceptReport(message.checkId, message.report);
  }
  if (check?.id !== message.checkId) return;
  try {
    panel.setFailure(check.id, undefined);
    await actOnCheck(message, check, workbench);
  } catch (error) {
    panel.setFailure(check.id, describeFailure(error));
  }
}

async function actOnCheck(message: CheckMessage, check: Check, workbench: Workbench): Promise<void> {
  const { history, host, panel } = workbench;
  const { report, place } = check;
  const document = place && vscode.Uri.parse(place.uri);
  const node = 'nodeId' in message ? report.nodes.find(({ id }) => id === message.nodeId) : undefined;
  switch (message.type) {
    case 'addStatement':
      return extend(check, 'Weighing your statement', workbench, (models, signal) =>
        addStatement(report, message.text, models, signal),
      );
    case 'digDeeper':
      return extend(check, 'Digging deeper', workbench, async (models, signal) => {
        const open = document && (await projectOf(host, document));
        const { lookup } = await lookupOptions(host, open?.project, signal);
        const lookUp = lookup && ((text: string) => lookup.search(lookupQuery(text), signal));
        return digDeeper(report, message.nodeId, models, { ...host.checkOptions(), lookUp }, signal);
      });
    case 'growTree':
      return extend(check, 'Asking the model for its reasons', workbench, (_, signal) =>
        examineAgain(check, workbench, signal),
      );
    case 'keepFact':
      if (node?.pin !== undefined) await keepFact(document, { text: node.text, value: node.pin });
      return panel.readFacts();
    case 'openOrigin':
      return revealOrigin(check, history);
    case 'openSource':
      return node?.source && openSource(node.source, node.text, place);
    case 'applyCorrection':
      return applyCorrection(check, history);
    case 'copyMarkdown':
      await vscode.env.clipboard.writeText(reportToMarkdown(report));
      return void vscode.window.setStatusBarMessage('$(copy) Copied the report as Markdown', 4000);
    case 'save':
      return saveReport(report, message.format, folderOf(document)?.uri);
  }
}

async function extend(
  { id }: Check,
  title: string,
  { host, history, panel, tasks }: Workbench,
  change: (models: Models, signal: AbortSignal) => Promise<Report>,
): Promise<void> {
  if (panel.activity?.busy) return;
  const controller = new AbortController();
  panel.setActivity(id, { busy: title, cancel: () => controller.abort() });
  const outcome = await tasks.attempt(
    { title, quiet: true },
    async (_, signal) => change((await host.engine()).models, signal),
    controller.signal,
  );
  if (outcome.kind === 'done') history.setReport(id, outcome.value);
  panel.setActivity(id, outcome.kind === 'failed' ? { failure: outcome.failure } : undefined);
}
