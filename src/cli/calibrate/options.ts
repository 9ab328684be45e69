import type { Command } from 'commander';
import { runCommand } from '../exit.js';
import { addConnectionOptions, type ConnectionOptions } from '../options.js';

export function declareCalibrate(program: Command): void {
  const command = program
    .command('calibrate')
    .description('fit the probabilities and the threshold for a firm verdict to your model')
    .argument('<file>', 'JSON Lines of {"claim", "label"}, with label true or false; 100 rows or more');
  addConnectionOptions(command).action((file: string, options: ConnectionOptions) =>
    runCommand(async (signal) => (await import('./run.js')).run(file, options, signal)),
  );
}
