import type { Command } from 'commander';
import { runCommand } from '../exit.js';
import { addConnectionOptions, type ConnectionOptions } from '../options.js';

export interface CalibrateOptions extends ConnectionOptions {
  readonly yes?: boolean;
}

export function declareCalibrate(program: Command): void {
  const command = program
    .command('calibrate')
    .description('fit the probabilities and the threshold for a firm verdict to your model')
    .argument(
      '[file]',
      'JSON Lines of {"claim", "label"}, with label true or false; 100 rows or more (default: claims that come with Maieutic)',
    )
    .option('--yes', 'do not ask before starting');
  addConnectionOptions(command).action((file: string | undefined, options: CalibrateOptions) =>
    runCommand(async (signal) => (await import('./run.js')).run(file, options, signal)),
  );
}
