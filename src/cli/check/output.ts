import type { Unchecked } from '../../presentation/html.js';
import { escapeMarkdown } from '../../presentation/markdown-text.js';
import { plainJson, plainText } from '../../presentation/plain-text.js';
import { reportToText } from '../../presentation/text.js';
import type { Report } from '../../reasoning/report/report.js';
import type { Outcome } from './batch.js';
import type { CheckCommandOptions } from './options.js';

export interface Output {
  add(outcome: Outcome): void;
  end(): void;
}

/** Every row leaves a trace in the output, except that text leaves failures to standard error. */
export async function openOutput(format: CheckCommandOptions['format']): Promise<Output> {
  if (format === 'json') return { add: (outcome) => console.log(plainJson(outcome)), end: () => {} };
  if (format === 'text') return forReaders((report, name) => console.log(name + reportToText(report)));
  if (format === 'markdown') {
    const { reportToMarkdown } = await import('../../presentation/markdown.js');
    return forReaders(
      (report) => console.log(reportToMarkdown(report)),
      (failure) => console.log(`## Not checked\n\n${escapeMarkdown(failure)}\n`),
    );
  }
  const { reportToHtml } = await import('../../presentation/html.js');
  const entries: (Report | Unchecked)[] = [];
  const { add } = forReaders(
    (report) => entries.push(report),
    (failure) => entries.push({ failure }),
  );
  return { add, end: () => entries.length > 0 && console.log(reportToHtml(...entries)) };
}

function forReaders(
  print: (report: Report, name: string) => void,
  printFailure?: (failure: string) => void,
): Output {
  return {
    add(outcome) {
      const name = outcome.id === null ? '' : `${plainJson(outcome.id)}: `;
      if (!outcome.error) return print(outcome, name);
      const failure = name + plainText(outcome.error.message);
      console.error(`maieutic: ${failure}`);
      printFailure?.(failure);
    },
    end: () => {},
  };
}
