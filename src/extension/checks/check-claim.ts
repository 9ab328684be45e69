import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { Span } from '../../core/places.js';
import type { Failure } from '../../core/errors.js';
import type { Report } from '../../reasoning/report/report.js';
import { inert, showFailure } from '../notify.js';
import { isSamePlace, placeOf, restingPlaceOf } from './anchor.js';
import type { Check, Place } from './check.js';
import type { Started } from './running.js';
import { withRelativeSources } from './sources.js';
import { subjectAgain, subjectAt, type Subject } from './subject.js';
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
  const { host } = workbench;
  const subject = await host.run(TASK, (_, signal) => subjectAt(document, selection, host, signal));
  return subject && start(subject, workbench, earlier);
}

export function recheck({ report, place }: Check, workbench: Workbench): Promise<void> {
  return checkAgain(report.claim, place, workbench, report);
}

/** A new report for a past check, to take the place of its own. */
export async function examineAgain(past: Check, { host }: Workbench, signal: AbortSignal): Promise<Report> {
  const subject = await subjectAgain(past.report.claim, past.place, host, signal);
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
    panel.setActivity(shown.id, { state, retry: () => void checkAgain(shown.claim, shown.place, workbench) });
  }
  const [first, ...others] = interrupted;
  if (!first) return;
  const what = others.length > 0 ? `${interrupted.length} checks` : `the check of “${first.claim}”`;
  const message = `The window was closed or reloaded before ${what} ended.`;
  if (await vscode.window.showWarningMessage(inert(message), 'Check Again'))
    await Promise.all(interrupted.map(({ claim, place }) => checkAgain(claim, place, workbench)));
}

async function checkAgain(
  claim: string,
  place: Place | undefined,
  workbench: Workbench,
  earlier?: Report,
): Promise<void> {
  const { host } = workbench;
  const subject = await host.run(TASK, (_, signal) => subjectAgain(claim, place, host, signal));
  if (subject) await start(subject, workbench, earlier);
}

/** Asking for a check that is running already leads to that one. */
function start(subject: Subject, workbench: Workbench, earlier?: Report): Promise<Report | undefined> {
  const { panel, running } = workbench;
  const { text: claim, span } = subject.claim.sentence;
  const place = subject.version && placeOf(subject.version, span);
  const twin = running.find((other) => other.claim === claim && isSamePlace(other.place, place));
  if (twin) {
    panel.show(twin.id);
    return twin.report;
  }
  const started = { id: randomUUID(), claim, place };
  return running.track({ ...started, report: check(started, subject, workbench, earlier) });
}

async function check(
  { id, place }: Started,
  subject: Subject,
  workbench: Workbench,
  earlier?: Report,
): Promise<Report | undefined> {
  const { host, history, panel, tasks } = workbench;
  const controller = new AbortController();
  const outset = { texts: host.texts, startedAt: Date.now() };
  let claim = subject.claim.sentence.text;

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

  if (outcome.kind === 'done') {
    const { version, claim } = subject;
    const resting = version && (await restingPlaceOf(version, claim.sentence.span, outcome.value, outset));
    history.add({ id, report: outcome.value, place: resting ?? place, marked: resting !== undefined });
    panel.setActivity(id, undefined);
    return outcome.value;
  }
  const failure = outcome.kind === 'failed' ? outcome.failure : CANCELLED;
  if (outcome.kind === 'failed' && !panel.isShowing(id)) showFailure(failure);
  const retry = (): void => void checkAgain(subject.claim.sentence.text, place, workbench, earlier);
  if (panel.shownId === id) panel.setActivity(id, { state: { kind: 'error', claim, failure }, retry });
  else panel.forget(id);
  return undefined;
}
