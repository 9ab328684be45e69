import type { Command } from 'commander';
import type { TreeShape } from '../../reasoning/request.js';
import { runCommand } from '../exit.js';
import {
  addLookupOptions,
  addModelOptions,
  type LookupOptions,
  type ModelOptions,
  wholeNumber,
  choice,
  formatOption,
  sourceOption,
} from '../options.js';

export interface CheckCommandOptions extends ModelOptions, LookupOptions, Partial<TreeShape> {
  readonly batch?: string;
  readonly format: 'text' | 'json' | 'markdown' | 'html';
  readonly source?: string[];
  readonly samples?: number;
}

export function declareCheck(program: Command): void {
  const command = program
    .command('check')
    .description('check one claim, or each row of a JSON Lines file')
    .argument('[claim...]', 'a statement, or a question with a yes or no answer')
    .option('--batch <file>', 'rows of {"id", "claim"}; - reads standard input')
    .addOption(formatOption('how to print reports', 'json', 'markdown', 'html'))
    .addOption(sourceOption());
  addModelOptions(addLookupOptions(command))
    .option(
      '--samples <count>',
      'for --method self-consistency or knowledge (default: 20)',
      wholeNumber(2, 100),
    )
    .optionsGroup("The paper's ablations, for --method paper:")
    .option('--depth <levels>', 'levels of explanations (default: 2)', wholeNumber(1, 4))
    .option(
      '--width <count>',
      'explanations for each answer at the first level (default: 3)',
      wholeNumber(1, 10),
    )
    .addOption(
      choice('--decoding <name>', 'adaptive samples the first level only', ['adaptive', 'greedy', 'nucleus']),
    )
    .option('--no-abductive', 'explain without being told the answer')
    .addOption(choice('--negation <name>', 'how statements are negated', ['model', 'prefix']))
    .addOption(choice('--consistency <name>', 'how statements are linked', ['verifier', 'likelihood']))
    .action((words: string[], options: CheckCommandOptions) =>
      runCommand(async (signal) => (await import('./run.js')).run(words, options, signal)),
    );
}
