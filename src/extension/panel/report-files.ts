import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { reportToHtml } from '../../presentation/html.js';
import { reportToSvg } from '../../presentation/svg.js';
import { MaieuticError } from '../../core/errors.js';
import { MAX_REPORT_BYTES, parseReport } from '../../reasoning/report/schema.js';
import type { Report } from '../../reasoning/report/report.js';
import { pathOf } from '../workspace-folder.js';

const WRITERS = {
  json: (report: Report): string => `${JSON.stringify(report, null, 2)}\n`,
  svg: reportToSvg,
  html: reportToHtml,
};

export async function saveReport(
  report: Report,
  format: keyof typeof WRITERS,
  folder?: vscode.Uri,
): Promise<void> {
  const words = report.claim.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['report'];
  const name = `${words.slice(0, 6).join('-').slice(0, 60)}.${format}`;
  await saveText(name, folder, () => WRITERS[format](report));
}

/** Asks where to save, and gives that place. Undefined if the user backs out. */
export async function saveText(
  name: string,
  folder: vscode.Uri | undefined,
  write: () => string,
): Promise<vscode.Uri | undefined> {
  const ending = name.split('.').at(-1)!;
  const file = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.joinPath(folder ?? vscode.Uri.file(homedir()), name),
    filters: { [ending.toUpperCase()]: [ending] },
  });
  if (!file) return undefined;
  const bytes = new TextEncoder().encode(write());
  await vscode.workspace.fs.writeFile(file, bytes).then(undefined, (error: Error) => {
    throw new MaieuticError(
      'report-unsaved',
      `Cannot write ${pathOf(file)} (${error.message}). Choose another place.`,
    );
  });
  return file;
}

/** Asks for a file unless one is given. Undefined if the user backs out. */
export async function openReport(given?: vscode.Uri): Promise<Report | undefined> {
  const file =
    given ?? (await vscode.window.showOpenDialog({ filters: { 'Maieutic report': ['json'] } }))?.[0];
  if (!file) return undefined;
  const refuse = (cause: string): never => {
    throw new MaieuticError(
      'bad-report',
      `Cannot open ${pathOf(file)} (${cause}). Choose a report saved as JSON.`,
    );
  };
  const { size } = await vscode.workspace.fs
    .stat(file)
    .then(undefined, (error: Error) => refuse(error.message));
  if (size > MAX_REPORT_BYTES) refuse(`it is larger than ${MAX_REPORT_BYTES / 1e6} MB`);
  const bytes = await vscode.workspace.fs
    .readFile(file)
    .then(undefined, (error: Error) => refuse(error.message));
  return parseReport(new TextDecoder().decode(bytes));
}
