import { basename, isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import { MaieuticError } from '../../core/errors.js';
import type { ReviewedDraft } from '../../review/report/draft.js';
import { reviewToHtml } from '../../review/report/html.js';
import { reviewToMarkdown } from '../../review/report/markdown.js';
import type { FileReview, SentenceReview } from '../../review/result.js';
import { inert } from '../notify.js';
import { saveText } from '../panel/report-files.js';
import { isVerdict } from '../review/results/kept.js';
import { fileOf, folderOf, partsOf, pathOf } from '../workspace-folder.js';
import { isOverruled, type Annotation } from './annotate.js';
import type { Annotated, Annotations } from './annotations.js';

const FORMATS = [
  { label: 'HTML', description: 'one page, for any browser', ending: 'html', write: reviewToHtml },
  { label: 'Markdown', description: 'for a pull request or a wiki', ending: 'md', write: reviewToMarkdown },
];

/** Saves a document's annotations, as they stand now, in one file for a co-author. */
export async function exportReview(uri: vscode.Uri | undefined, annotations: Annotations): Promise<void> {
  const drafts: ReviewedDraft[] = [];
  const parts = uri ? partsOf(uri) : [];
  for (const [cell, part] of parts.entries()) {
    const annotated = await annotations.of(pathOf(part));
    const name = nameOf(pathOf(fileOf(part))) + (parts.length > 1 ? `, cell ${cell + 1}` : '');
    if (annotated?.current) drafts.push(draftOf(name, annotated, annotated.current.review));
  }
  if (!uri || drafts.length === 0)
    throw new MaieuticError(
      'no-report',
      'There is no review to export. Open a document, and run Review Document.',
    );
  const format = await vscode.window.showQuickPick(FORMATS, { title: 'Export Review' });
  if (!format) return;
  const file = fileOf(uri);
  const name = `${basename(file.path).replace(/\.\w+$/, '')}.review.${format.ending}`;
  const folder = file.scheme === 'untitled' ? folderOf(file)?.uri : vscode.Uri.joinPath(file, '..');
  const saved = await saveText(name, folder, () => format.write(drafts, nameOf));
  if (saved) vscode.window.setStatusBarMessage(inert(`Maieutic: Saved ${basename(saved.path)}`), 10_000);
}

/** With the later checks, the pins and the ticks that the editor shows. */
function draftOf(name: string, { version, annotations }: Annotated, review: FileReview): ReviewedDraft {
  const byRange = new Map(
    annotations.map((annotation) => [JSON.stringify(annotation.sentence.range), annotation]),
  );
  const shownFor = ({ range }: SentenceReview): Annotation | undefined => byRange.get(JSON.stringify(range));
  const overruled = new Set(
    annotations.flatMap(({ sentence, findings }) =>
      isOverruled(sentence.reports[0]) ? findings.filter(isVerdict) : [],
    ),
  );
  return {
    name,
    document: version.document,
    review: {
      ...review,
      sentences: review.sentences.map((sentence) => shownFor(sentence)?.sentence ?? sentence),
      findings: review.findings.filter((finding) => !overruled.has(finding)),
    },
    verified: (sentence) => shownFor(sentence)?.tick?.note,
  };
}

/** A co-author learns nothing of this machine's folders. */
function nameOf(path: string): string {
  const relative = isAbsolute(path) ? vscode.workspace.asRelativePath(path, false) : path;
  return isAbsolute(relative) ? basename(relative) : relative;
}
