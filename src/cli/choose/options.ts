import type { Command } from 'commander';
import { runCommand } from '../exit.js';
import { addModelOptions, type ModelOptions, formatOption } from '../options.js';

export interface ChooseCommandOptions extends ModelOptions {
  readonly format: 'text' | 'json';
}

export function declareChoose(program: Command): void {
  const command = program
    .command('choose')
    .description('choose among answers to a question, of which exactly one is true')
    .argument('<question>')
    .argument('<answers...>')
    .addOption(formatOption('how to print the result', 'json'));
  addModelOptions(command).action((question: string, answers: string[], options: ChooseCommandOptions) =>
    runCommand(async (signal) => (await import('./run.js')).run(question, answers, options, signal)),
  );
}
