import * as vscode from 'vscode';
import { parseFacts, withFact } from '../workspace/facts/format.js';
import { FACTS_FILE, factsSearchStart } from '../workspace/facts/read.js';
import { MaieuticError } from '../core/errors.js';
import type { KnownFact } from '../reasoning/request.js';
import { findFolderWith } from '../system/paths.js';
import { reviseFile } from '../system/replace-file.js';
import { Turns } from '../system/turns.js';
import { projectRootOf } from './project-root.js';
import { folderOf, pathOf } from './workspace-folder.js';

/** The known facts that apply to a document. An untrusted workspace has no say in verdicts. */
export async function knownFacts(document: vscode.Uri | undefined): Promise<KnownFact[]> {
  const file = factsFile(document);
  const text = file && (await read(file));
  return file && text !== undefined ? parseFacts(text, pathOf(file)) : [];
}

/** Adds a fact to the project's file. Calls take turns, so that none undoes another. */
export function keepFact(document: vscode.Uri | undefined, fact: KnownFact): Promise<void> {
  return writes.take(() => write(document, fact));
}

const writes = new Turns();

async function write(document: vscode.Uri | undefined, fact: KnownFact): Promise<void> {
  const file = factsFile(document);
  if (!file) {
    throw new MaieuticError(
      'no-workspace',
      'Known facts are kept in the folder that holds the text. Open that folder and trust it, then keep the fact again.',
    );
  }
  const revise = async (): Promise<string> => withFact(await read(file), fact, pathOf(file));
  // The editor's own write empties the file first, so a full disk would cost every fact.
  if (file.scheme === 'file') return reviseFile(file.fsPath, revise);
  const text = await revise();
  try {
    await vscode.workspace.fs.writeFile(file, new TextEncoder().encode(text));
  } catch (error) {
    throw unusable('write', file, error);
  }
}

/** The file that the terminal reads in the workspace folder. A new one goes to the project's root. */
function factsFile(document: vscode.Uri | undefined): vscode.Uri | undefined {
  const folder = vscode.workspace.isTrusted ? folderOf(document) : undefined;
  if (folder?.uri.scheme !== 'file') return folder && vscode.Uri.joinPath(folder.uri, FACTS_FILE);
  const [root, open] = [projectRootOf(document), folder.uri.fsPath];
  const home = findFolderWith(factsSearchStart(root, open), [FACTS_FILE]) ?? root ?? open;
  return vscode.Uri.joinPath(vscode.Uri.file(home), FACTS_FILE);
}

async function read(file: vscode.Uri): Promise<string | undefined> {
  try {
    return new TextDecoder().decode(await vscode.workspace.fs.readFile(file));
  } catch (error) {
    if (error instanceof vscode.FileSystemError && error.code === 'FileNotFound') return undefined;
    throw unusable('read', file, error);
  }
}

function unusable(verb: string, file: vscode.Uri, error: unknown): MaieuticError {
  return new MaieuticError(
    'facts-unusable',
    `Cannot ${verb} ${pathOf(file)} (${(error as Error).message}). Check that it is a file you may ${verb}, and try again.`,
  );
}
