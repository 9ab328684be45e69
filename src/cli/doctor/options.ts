import type { Command } from 'commander';
import { runCommand } from '../exit.js';
import { addModelOptions, type ModelOptions, formatOption } from '../options.js';

export interface DoctorOptions extends ModelOptions {
  readonly format: 'text' | 'json';
}

export function declareDoctor(program: Command): void {
  const command = program
    .command('doctor')
    .description('try the models, and list the local servers that are running')
    .addOption(formatOption('how to print it', 'json'));
  addModelOptions(command).action((options: DoctorOptions) =>
    runCommand(async (signal) => (await import('./run.js')).run(options, signal)),
  );
}
