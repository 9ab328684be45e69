import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { Span } from '../../core/places.js';
import type { Failure } from '../../core/errors.js';
import type { Report } from '../../reasoning/report/report.js';
import { findQuote } from '../follow-span.js';
import { inert, showFailure } from '../notify.js';
import type { Check } from './check.js';
import { placeOf } from './history.js';
import { findOrigin, openPlace } from './origin.js';
import type { Started } from './running.js';
import { withRelativeSources } from './sources.js';
import { subjectAt, subjectOf, type Subject } from './subject.js';
import type { Workbench } from './workbench.js';

const TASK = { title: 'Checking claim', quiet: true };
const CANCELLED: Failure = { code: 'cancelled', message: 'The check was cancelled.' };
const INTERRUPTED: Failure = {
  code: 'interrupted',
  message: 'The window was closed or reloaded before this check ended.',
};

/**
 * Checks the selection in a document, or the sentence at the cursor. Undefined if that ends in no report.
 * The user's pins in `earlier` are carried over.
 */
export async function checkSelection(
  document: vscode.TextDocument,
  selection: Span,
  workbench: Workbench,
  earlier?: Report,
): Promise<Report | undefined> {
  const { host, history } = workbench;
  const id = randomUUID();
  const subject = await host.run(TASK, async (_, signal) => {
    const found = await subjectAt(document, selection, host, signal);
    if (found.anchor && !signal.aborted) history.anchors.set(id, found.anchor);
    return found;
  });
  return subject && start(id, subject, workbench, earlier);
}

/** Checks a past claim again: in its text if that is still there, and otherwise as it was worded. */
export async function recheck(past: Check, workbench: Workbench): Promise<void> {
  const anchor = await findOrigin(past, workbench.history);
  const uri = past.place && vscode.Uri.parse(past.place.uri);
  if (anchor) await checkSelection(anchor.document, anchor.span, workbench, past.report);
  else await start(randomUUID(), subjectOf(past.report.claim, uri), workbench, past.report);
}

/** A new report for a past check, to take the place of its own. */
export async function examineAgain(
  past: Check,
  { history, host }: Workbench,
  signal: AbortSignal,
): Promise<Report> {
  const anchor = await findOrigin(past, history);
  const subject = anchor
    ? await subjectAt(anchor.document, anchor.span, host, signal)
    : subjectOf(past.report.claim, past.place && vscode.Uri.parse(past.place.uri));
  const { examine } = await import('./examine.js');
  return withRelativeSources(await examine(subject, host, { earlier: past.report }, signal), past.place);
}

/** Says which checks the last window left unfinished, and offers to run them again. */
export async function offerInterrupted(workbench: Workbench): Promise<void> {
  const { panel, running } = workbench;
  const { interrupted } = running;
  const shown = interrupted.find(({ id }) => id === panel.shownId);
  if (shown) {
    const state = { kind: 'error', claim: shown.claim, failure: INTERRUPTED } as const;
    panel.setActivity(shown.id, { state, retry: () => void resume(shown, workbench) });
  }
  const [first, ...others] = interrupted;
  if (!first) return;
  const what = others.length > 0 ? `${interrupted.length} checks` : `the check of “${first.claim}”`;
  const message = `The window was closed or reloaded before ${what} ended.`;
  if (await vscode.window.showWarningMessage(inert(message), 'Check Again'))
    await Promise.all(interrupted.map((check) => resume(check, workbench)));
}

async function resume({ claim, place }: Started, workbench: Workbench): Promise<void> {
  const document = place && (await openPlace(place));
  const span = document && findQuote(document.getText(), place.quote, place.start);
  if (span) await checkSelection(document, span, workbench);
  else await start(randomUUID(), subjectOf(claim, place && vscode.Uri.parse(place.uri)), workbench);
}

/** Asking for a check that is running already leads to that one. */
function start(
  id: string,
  subject: Subject,
  workbench: Workbench,
  earlier?: Report,
): Promise<Report | undefined> {
  const { history, panel, running } = workbench;
  const { anchor } = subject;
  const claim = subject.claim.sentence.text;
  const twin = running.find((other) => {
    const there = history.anchors.get(other.id);
    const isSamePlace = anchor
      ? there?.document === anchor.document && there.span.start === anchor.span.start
      : !other.place;
    return isSamePlace && other.claim === claim;
  });
  if (twin) {
    history.anchors.delete(id);
    panel.show(twin.id);
    return twin.report;
  }
  return running.track({
    id,
    claim,
    place: anchor && placeOf(anchor),
    report: check(id, subject, workbench, earlier),
  });
}

async function check(
  id: string,
  subject: Subject,
  workbench: Workbench,
  earlier?: Report,
): Promise<Report | undefined> {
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
      return examine(
        subject,
        host,
        { earlier, onProgress: ({ stage, report }) => showProgress(stage, report) },
        signal,
      );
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
    if (anchor) void checkSelection(anchor.document, anchor.span, workbench, earlier);
    else void start(randomUUID(), { ...subject, anchor: undefined }, workbench, earlier);
  };
  if (panel.shownId === id) panel.setActivity(id, { state: { kind: 'error', claim, failure }, retry });
  else panel.forget(id);
  return undefined;
}
