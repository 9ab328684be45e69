import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { MaieuticError } from '../../core/errors.js';
import type { Span } from '../../core/places.js';
import { sentenceAt } from '../../documents/read.js';
import { needsAttention } from '../../review/standing.js';
import { applyOnce } from '../checks/correction.js';
import { reveal } from '../checks/origin.js';
import type { Workbench } from '../checks/workbench.js';
import type { Version } from '../follow/version.js';
import { inert } from '../notify.js';
import { openSource } from '../open-source.js';
import { editorRange } from '../ranges.js';
import { pathOf, uriOf } from '../workspace-folder.js';
import type { Annotation } from './annotate.js';
import { annotationAt, type Annotations, type Reference } from './annotations.js';

/** What the writer can do with an annotation. Each does nothing for one that is gone, unless it says otherwise. */
export class Actions {
  constructor(
    private readonly workbench: Workbench,
    private readonly annotations: Annotations,
  ) {}

  async reveal(reference: Reference): Promise<void> {
    const found = await this.annotations.find(reference);
    if (found) await show(reference.path, found.annotation);
  }

  /** In reading order, round and round, since a sentence that is being mended changes its rank. */
  async step(direction: 1 | -1): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const annotated = editor && (await this.annotations.of(pathOf(editor.document.uri)));
    const open = annotated?.annotations.filter(needsAttention);
    if (!editor || !annotated || !open?.length) {
      const message = annotated?.current
        ? 'No claim of this document is in doubt.'
        : 'Review a document first.';
      return void vscode.window.setStatusBarMessage(`Maieutic: ${message}`, 5000);
    }
    const cursor = editor.document.offsetAt(editor.selection.start);
    const next =
      direction > 0
        ? (open.find(({ span }) => span.start > cursor) ?? open[0]!)
        : (open.findLast(({ span }) => span.end < cursor) ?? open.at(-1)!);
    await show(annotated.version.path, next);
  }

  async showReasoning(reference: Reference, nodeId?: string): Promise<void> {
    const { version, annotation } = (await this.annotations.find(reference)) ?? {};
    const report = annotation?.sentence.reports[0];
    if (!version || !report) return;
    const { checkId, original = report, span } = annotation;
    // One that a key opened would stay, and cover the panel.
    await vscode.commands.executeCommand('editor.action.hideHover');
    if (checkId) return this.workbench.panel.show(checkId, { nodeId, focus: true });
    await this.workbench.host.showReport(report, { version, span }, nodeId, (argued) =>
      this.annotations.results.argue(reference.path, original, argued),
    );
  }

  async openSource(reference: Reference): Promise<void> {
    const { passage, checkId } = (await this.annotations.find(reference))?.annotation ?? {};
    const place = checkId ? this.workbench.history.get(checkId)?.place : undefined;
    if (passage?.source) await openSource(passage.source, passage.text, place);
  }

  /** Rejects if the text has changed. A copy of the sentence elsewhere is never corrected in its place. */
  correct(reference: Reference): Promise<void> {
    return applyOnce(reference.path, JSON.stringify(reference), async () => {
      const found = await this.annotations.find(reference);
      const fix = found?.annotation.span.start === reference.start ? found.annotation.fix : undefined;
      return found && fix && { ...fix, version: found.version };
    });
  }

  /** Without a reference, for the sentence at the cursor. */
  async verify(reference?: Reference): Promise<void> {
    const found = reference ? await this.annotations.find(reference) : await this.atCursor();
    if (!found) return;
    const { version, annotation } = found;
    const { span, sentence, tick } = annotation;
    const note = await vscode.window.showInputBox({
      title: 'Verify by Hand',
      prompt: inert(`“${sentence.text}” stays verified until its text changes.`),
      placeHolder: 'How do you know? A note is optional',
      value: tick?.note,
    });
    if (note === undefined) return;
    const { basisOf } = await import('../follow/rest-on.js');
    const [at, claim] = [Date.now(), sentence.reports[0]?.claim ?? sentence.text];
    const basis = await basisOf({ span, claim }, version, {
      texts: this.workbench.host.texts,
      startedAt: at,
    });
    const id = tick?.id ?? randomUUID();
    if (basis)
      await this.annotations.ticks.set({ id, path: version.path, text: sentence.text, note, at, basis });
  }

  async unverify(reference: Reference): Promise<void> {
    const tick = (await this.annotations.find(reference))?.annotation.tick;
    if (tick) await this.annotations.ticks.remove(tick);
  }

  private async atCursor(): Promise<{ version: Version; annotation: Verifiable }> {
    const editor = vscode.window.activeTextEditor;
    const version = editor && (await this.workbench.host.texts.read(pathOf(editor.document.uri)));
    const cursor = editor?.document.offsetAt(editor.selection.start) ?? 0;
    const annotated = version && (await this.annotations.of(version.path));
    const annotation = annotated && annotationAt(annotated, cursor);
    if (annotation) return { version: annotated.version, annotation };
    const sentence = version && sentenceAt(version.document, cursor);
    if (sentence)
      return { version, annotation: { span: sentence.span, sentence: { text: sentence.text, reports: [] } } };
    throw new MaieuticError(
      'empty-claim',
      'Put the cursor in the sentence that you have verified, and try again.',
    );
  }
}

interface Verifiable extends Pick<Annotation, 'tick'> {
  readonly span: Span;
  readonly sentence: Pick<Annotation['sentence'], 'text' | 'reports'>;
}

/** Puts the cursor before the sentence, and opens the hover. */
async function show(path: string, { sentence }: Annotation): Promise<void> {
  const { start } = editorRange(sentence.range);
  await reveal(uriOf(path), new vscode.Range(start, start));
  await vscode.commands.executeCommand('editor.action.showHover', { focus: 'noAutoFocus' });
}
