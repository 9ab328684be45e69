import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { Span } from '../../core/places.js';
import type { Failure } from '../../core/errors.js';
import type { Report } from '../../reasoning/report/report.js';
import { showFailure } from '../notify.js';
import type { Check } from './check.js';
import { placeOf } from './history.js';
import { findOrigin } from './origin.js';
import { subjectAt, subjectOf, type Subject } from './subject.js';
import type { Workbench } from './workbench.js';

const TASK = { title: 'Checking claim', quiet: true };
const CANCELLED: Failure = { code: 'cancelled', message: 'The check was cancelled.' };

/** Checks the selection in a document, or the sentence at the cursor. Undefined if that ends in no report. */
export async function checkSelection(
  document: vscode.TextDocument,
  selection: Span,
  workbench: Workbench,
): Promise<Report | undefined> {
  const { host, history } = workbench;
  const id = randomUUID();
  const subject = await host.run(TASK, async (_, signal) => {
    const found = await subjectAt(document, selection, host, signal);
    if (found.anchor && !signal.aborted) history.anchors.set(id, found.anchor);
    return found;
  });
  return subject && check(id, subject, workbench);
}

/** Checks a past claim again: in its text if that is still there, and otherwise as it was worded. */
export async function recheck(past: Check, workbench: Workbench): Promise<void> {
  const anchor = await findOrigin(past, workbench.history);
  const uri = past.place && vscode.Uri.parse(past.place.uri);
  if (anchor) await checkSelection(anchor.document, anchor.span, workbench);
  else await check(randomUUID(), subjectOf(past.report.claim, uri), workbench);
}

async function check(id: string, subject: Subject, workbench: Workbench): Promise<Report | undefined> {
  const { host, history, panel, tasks } = workbench;
  const controller = new AbortController();
  const place = subject.anchor && placeOf(subject.anchor);
  let claim = subject.claim.sentence.text;
  let isEdited = false;
  const listener = history.anchors.onDidEditText((edited) => (isEdited ||= edited === id));

  const outcome = await tasks.attempt(
    TASK,
    async (_, signal) => {
      const showProgress = (stage: string, report?: Report): void => {
        if (signal.aborted) return;
        claim = report?.claim ?? claim;
        const state = { kind: 'running', checkId: id, claim, stage, report } as const;
        panel.setActivity(id, { state, cancel: () => controller.abort() });
      };
      showProgress('Reading the claim');
      panel.show(id);
      const { examine } = await import('./examine.js');
      return examine(subject, host, ({ stage, report }) => showProgress(stage, report), signal);
    },
    controller.signal,
  );
  controller.abort();
  listener.dispose();

  if (outcome.kind === 'done') {
    const anchor = history.anchors.get(id);
    history.add({ id, report: outcome.value, place: anchor ? placeOf(anchor) : place, marked: !isEdited });
    panel.setActivity(id, undefined);
    return outcome.value;
  }
  const failure = outcome.kind === 'failed' ? outcome.failure : CANCELLED;
  if (outcome.kind === 'failed' && !panel.isShowing(id)) showFailure(failure);
  const retry = (): void => {
    const anchor = history.anchors.get(id);
    if (anchor) void checkSelection(anchor.document, anchor.span, workbench);
    else void check(randomUUID(), { ...subject, anchor: undefined }, workbench);
  };
  if (panel.shownId === id) panel.setActivity(id, { state: { kind: 'error', claim, failure }, retry });
  else panel.forget(id);
  return undefined;
}
