import type { Command } from 'commander';
import { runCommand } from '../exit.js';
import {
  addFollowOptions,
  addLookupOptions,
  addModelOptions,
  type FollowOptions,
  type LookupOptions,
  type ModelOptions,
  sourceOption,
} from '../options.js';

export interface McpOptions extends ModelOptions, LookupOptions, FollowOptions {
  readonly root?: string;
  readonly source?: readonly string[];
}

export function declareMcp(program: Command): void {
  const command = program
    .command('mcp')
    .description('offer check and review to a coding agent, over standard input and output')
    .option('--root <folder>', 'the project (default: the one that holds the working folder)')
    .addOption(sourceOption('more evidence, as a file or folder'));
  addModelOptions(addLookupOptions(addFollowOptions(command))).action((options: McpOptions) =>
    runCommand(async (signal) => (await import('./run.js')).run(options, signal)),
  );
}
