#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { declareCalibrate } from './calibrate/options.js';
import { declareCheck } from './check/options.js';
import { declareChoose } from './choose/options.js';
import { declareDoctor } from './doctor/options.js';
import { EXIT } from './exit.js';
import { declareModels } from './models/options.js';
import { declareMcp } from './mcp/options.js';
import { declareReview } from './review/options.js';
import { requireWholeOutput } from './standard-output.js';

const program = new Command('maieutic')
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride()
  .showHelpAfterError('Run with --help to see the options.')
  .addHelpText(
    'after',
    '\nExit status: 0 no error found, 1 a refuted claim or another error, 2 something could not be checked.',
  );
declareCheck(program);
declareChoose(program);
declareReview(program);
declareCalibrate(program);
declareModels(program);
declareDoctor(program);
declareMcp(program);

requireWholeOutput();
try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? EXIT.clean : EXIT.failed;
}
