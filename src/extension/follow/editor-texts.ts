import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import type { Reader } from '../../workspace/reader/client.js';
import { pathOf, uriOf } from '../workspace-folder.js';
import { Texts, type Move, type Text } from './texts.js';
import { squeeze } from './units.js';

const REDRAW_MS = 200;

/** The texts of the editor and the disk, and the only listener to either. */
export class EditorTexts extends Texts implements vscode.Disposable {
  private readonly touched = new vscode.EventEmitter<vscode.Uri>();
  private readonly changed = new vscode.EventEmitter<readonly string[]>();
  private readonly moved = new vscode.EventEmitter<Move>();
  /** At once, for each file or folder that is written to, in the editor or on disk. */
  readonly onDidWrite = this.touched.event;
  /** A little later, with all the files and folders that may look different. */
  readonly onDidChange = this.changed.event;
  /** A file or folder was renamed, or an untitled text was saved. */
  readonly onDidMove = this.moved.event;
  private readonly pending = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private readonly parts: vscode.Disposable[];

  constructor(reader: () => Promise<Reader>) {
    super({
      load,
      parse: async (path, { text, languageId }, signal) =>
        (await reader()).read(path, text, languageId, signal),
    });
    const { workspace } = vscode;
    this.parts = [
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.noteChange(pathOf(document.uri));
        this.noteWrite(document.uri);
      }),
      workspace.onDidOpenTextDocument(({ uri }) => this.announce(uri)),
      workspace.onDidCloseTextDocument(({ uri }) => this.announce(uri)),
      workspace.onDidSaveTextDocument((document) => this.followUntitled(document)),
      workspace.onDidRenameFiles(({ files }) => {
        for (const { oldUri, newUri } of files) this.move(oldUri, newUri);
      }),
    ];
    this.watch('**');
  }

  /** The workspace is watched from the start. */
  watch(pattern: vscode.GlobPattern): void {
    const files = vscode.workspace.createFileSystemWatcher(pattern);
    const note = (uri: vscode.Uri): void => {
      // The editor tells of a change to its own copy, and saving that is none.
      if (!openCopyOf(pathOf(uri))) this.noteChange(pathOf(uri));
      this.noteWrite(uri);
    };
    this.parts.push(files, files.onDidChange(note), files.onDidCreate(note), files.onDidDelete(note));
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const part of this.parts) part.dispose();
  }

  private noteWrite(uri: vscode.Uri): void {
    this.announce(uri);
    this.touched.fire(uri);
  }

  private announce(uri: vscode.Uri): void {
    this.doubt(pathOf(uri));
    this.pending.add(pathOf(uri));
    this.timer ??= setTimeout(() => {
      const paths = [...this.pending];
      this.pending.clear();
      this.timer = undefined;
      this.changed.fire(paths);
    }, REDRAW_MS);
  }

  private move(from: vscode.Uri, to: vscode.Uri): void {
    for (const uri of [from, to]) this.announce(uri);
    this.moved.fire({ from: pathOf(from), to: pathOf(to) });
  }

  /** The editor does not say that a new file was an untitled text. At this moment both are open, with the same words. */
  private followUntitled(saved: vscode.TextDocument): void {
    const wordsOf = (document: vscode.TextDocument): string => squeeze(document.getText()).trim();
    const untitled = vscode.workspace.textDocuments.find(
      (open) => open.isUntitled && open !== saved && wordsOf(open) === wordsOf(saved),
    );
    if (untitled) this.move(untitled.uri, saved.uri);
  }
}

export const openCopyOf = (path: string): vscode.TextDocument | undefined =>
  vscode.workspace.textDocuments.find(({ uri }) => pathOf(uri) === path);

async function load(path: string): Promise<Text> {
  const open = openCopyOf(path);
  if (open && !isLeftOver(open)) return { text: open.getText(), languageId: open.languageId };
  const uri = uriOf(path);
  const { decodeText, readTextFile } = await import('../../workspace/text-file.js');
  return {
    text: await (uri.scheme === 'file'
      ? readTextFile(path)
      : decodeText(await vscode.workspace.fs.readFile(uri), path)),
  };
}

/** The editor keeps its copy of a file for some minutes after the file is gone. */
function isLeftOver(document: vscode.TextDocument): boolean {
  if (document.isDirty || document.uri.scheme !== 'file') return false;
  const isShown = vscode.window.visibleTextEditors.some((editor) => editor.document === document);
  return !isShown && !existsSync(document.uri.fsPath);
}
