import { type Command, InvalidArgumentError, Option } from 'commander';
import { LANGUAGES } from '../../documents/languages.js';
import type { Shard } from '../../review/shard.js';
import { runCommand } from '../exit.js';
import {
  addFollowOptions,
  addLookupOptions,
  addModelOptions,
  type FollowOptions,
  type LookupOptions,
  type ModelOptions,
  formatOption,
  sourceOption,
} from '../options.js';

export interface ReviewCommandOptions extends ModelOptions, LookupOptions, FollowOptions {
  readonly format: 'text' | 'json' | 'sarif' | 'html' | 'markdown';
  readonly list?: true;
  readonly exactOnly?: true;
  readonly dismissAll?: true;
  readonly source?: string[];
  readonly since?: string;
  readonly shard?: Shard;
  readonly language?: string;
  readonly stdinPath?: string;
}

export function declareReview(program: Command): void {
  const command = program
    .command('review')
    .description('find the claims in documents and check them')
    .argument('<path...>', 'files, folders or quoted globs; - reads standard input')
    .addOption(formatOption('how to print results', 'json', 'sarif', 'html', 'markdown'))
    .option('--list', 'only list the sentences; loads no model')
    .addOption(
      new Option(
        '--exact-only',
        'only check names, paths, values, links and citations; loads no model',
      ).conflicts('list'),
    )
    .addOption(
      new Option(
        '--dismiss-all',
        "record today's findings as dismissed, so that only new ones fail",
      ).conflicts('list'),
    )
    .addOption(sourceOption())
    .option('--since <ref>', 'only lines changed since this Git branch, tag or commit')
    .option('--shard <i/n>', 'do part i of n, for a CI matrix', parseShard)
    .option(
      '--language <name>',
      'read files as this, whatever their ending, such as latex or python',
      parseLanguage,
    )
    .option('--stdin-path <path>', 'the file that standard input stands for (default: Markdown)');
  addModelOptions(addLookupOptions(addFollowOptions(command))).action(
    (paths: string[], options: ReviewCommandOptions) =>
      runCommand(async (signal) => (await import('./run.js')).run(paths, options, signal)),
  );
}

function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Give a part and the number of parts, from 1/4 to 4/4 for example.');
}

function parseLanguage(name: string): string {
  if (LANGUAGES.some((language) => language === name)) return name;
  throw new InvalidArgumentError(`Give one of ${LANGUAGES.join(', ')}.`);
}
