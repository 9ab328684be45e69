import * as vscode from 'vscode';
import { z } from 'zod';
import {
  checkForAgent,
  checkInput,
  reviewForAgent,
  reviewInput,
  type AgentWorkspace,
} from '../../agents/tools.js';
import { readTextFile } from '../../workspace/text-file.js';
import { describeFailure, MaieuticError } from '../../core/errors.js';
import type { Host } from '../host.js';
import { knownFacts } from '../known-facts.js';
import { lookupOptions } from '../lookup/options.js';
import { projectOf } from '../review/projects.js';
import { folderOf } from '../workspace-folder.js';

export async function invoke(
  host: Host,
  tool: 'check' | 'review',
  input: unknown,
  token: vscode.CancellationToken,
): Promise<vscode.LanguageModelToolResult> {
  const cancel = new AbortController();
  const listener = token.onCancellationRequested(() => cancel.abort());
  try {
    const result = await (tool === 'check' ? check : review)(host, input, cancel.signal);
    return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(JSON.stringify(result))]);
  } catch (error) {
    if (token.isCancellationRequested || error instanceof vscode.CancellationError)
      throw new vscode.CancellationError();
    throw new Error(describeFailure(error).message, { cause: error });
  } finally {
    listener.dispose();
  }
}

async function check(host: Host, input: unknown, signal: AbortSignal): Promise<object> {
  const request = parse(checkInput, input);
  const active = vscode.window.activeTextEditor?.document.uri;
  const inFolder = active && vscode.workspace.getWorkspaceFolder(active) ? active : undefined;
  return checkForAgent(request, await workspaceOf(host, inFolder, signal), signal);
}

async function review(host: Host, input: unknown, signal: AbortSignal): Promise<object> {
  const request = parse(reviewInput, input);
  // With several folders open, an absolute path says which one is meant.
  const files = request.paths.map((path) => vscode.Uri.file(path));
  const place = files.find((file) => vscode.workspace.getWorkspaceFolder(file));
  return reviewForAgent(request, await workspaceOf(host, place, signal), signal);
}

async function workspaceOf(
  host: Host,
  place: vscode.Uri | undefined,
  signal: AbortSignal,
): Promise<AgentWorkspace> {
  const [engine, open] = [await host.engine(), await projectOf(host, place)];
  return {
    engine,
    open: open ?? null,
    ...(await lookupOptions(host, open?.project, signal)),
    folder: folderOf(place)?.uri.fsPath,
    check: host.checkOptions(),
    facts: await knownFacts(place),
    async read(path) {
      const open = vscode.workspace.textDocuments.find(
        ({ uri }) => uri.scheme === 'file' && uri.fsPath === path,
      );
      return (await host.reader()).read(
        path,
        open?.getText() ?? (await readTextFile(path)),
        open?.languageId,
        signal,
      );
    },
  };
}

function parse<T>(schema: z.ZodType<T>, input: unknown): T {
  const { data, error } = schema.safeParse(input);
  if (error)
    throw new MaieuticError('usage', `The input does not fit the tool's schema: ${z.prettifyError(error)}`);
  return data;
}
