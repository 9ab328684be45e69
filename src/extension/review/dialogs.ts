import * as vscode from 'vscode';
import type { FileReview } from '../../review/result.js';
import { noticesOf } from '../../review/notices.js';
import { describeSummary, summarize } from '../../review/summary.js';
import type { ReviewSize } from '../../review/size.js';
import { counted } from '../../presentation/wording.js';
import type { LanguageModel } from '../../core/ports.js';
import { showFailure } from '../notify.js';

const LARGE_REVIEW = 25;

/** Asks before a large review on a service that may charge for it. */
export async function agreesToCost(model: LanguageModel, sizes: readonly ReviewSize[]): Promise<boolean> {
  const total = (field: keyof ReviewSize): number => sizes.reduce((sum, size) => sum + size[field], 0);
  if (!model.remote || total('claims') < LARGE_REVIEW) return true;
  const choice = await vscode.window.showWarningMessage(
    `Send ${counted(total('claims'), 'claim')} from ${counted(total('files'), 'file')} to ${model.name}?`,
    {
      modal: true,
      detail: `That is about ${total('requests').toLocaleString('en')} requests, which the service may charge for.`,
    },
    'Review',
  );
  return choice !== undefined;
}

/** A review that nobody asked for just now reports in the status bar. */
export function showSummary(reviews: readonly FileReview[], quiet: boolean): void {
  const summary = summarize(reviews);
  const notices = reviews.flatMap(noticesOf).length;
  const text = describeSummary(summary) + (notices > 0 ? ` ${counted(notices, 'notice')}.` : '');
  if (quiet) {
    vscode.window.setStatusBarMessage(`Maieutic: ${text}`, 15_000);
    return;
  }
  const failure = reviews
    .flatMap((review) => [...review.sentences, review])
    .find(({ error }) => error)?.error;
  if (failure) showFailure(failure);
  const show = failure ? vscode.window.showWarningMessage : vscode.window.showInformationMessage;
  const choices = {
    ...((failure || summary.findings + notices > 0) && {
      'Show Problems': 'workbench.actions.view.problems',
    }),
    'Show Claims': 'maieutic.claims.focus',
  };
  void show(text, ...(Object.keys(choices) as (keyof typeof choices)[])).then(async (choice) => {
    if (choice) await vscode.commands.executeCommand(choices[choice]!);
  });
}
