import { resolve } from 'node:path';
import { readFacts } from '../../workspace/facts/read.js';
import { Pipeline, withNotices, type GivenClaim } from '../../workspace/pipeline.js';
import { MaieuticError } from '../../core/errors.js';
import type { Report } from '../../reasoning/report/report.js';
import type { CheckProgress, TreeShape } from '../../reasoning/request.js';
import { checkRows, type Outcome } from './batch.js';
import type { CheckCommandOptions } from './options.js';
import { openOutput } from './output.js';
import type { Row } from './rows.js';
import { openEngine } from '../engine.js';
import { EXIT } from '../exit.js';
import { lookupFrom, onLookupMissed } from '../lookup.js';
import { showStatus } from '../progress.js';

export async function run(
  words: string[],
  options: CheckCommandOptions,
  signal: AbortSignal,
): Promise<number> {
  const [shape, samples] = [shapeFrom(options), samplesFrom(options)];
  const rows = await rowsFrom(words, options.batch, signal);
  const sources = options.source?.map((path) => resolve(path));
  const lookup = await lookupFrom(options, sources ?? [], signal);
  const evidence =
    sources &&
    (await import('../../workspace/evidence/project-evidence.js')).openEvidence({ root: null, sources });
  const engine = await openEngine(options);
  const onProgress = rows.length === 1 ? ({ stage }: CheckProgress) => showStatus(`${stage}…`) : undefined;
  const output = await openOutput(options.format);
  const { method, shareEvidence } = options;
  // Made within a check, so that a faulty facts file is each row's error, in the format that was asked for.
  let pipeline: Promise<Pipeline> | undefined;
  const check = async (subject: GivenClaim): Promise<Report> => {
    pipeline ??= readFacts(process.cwd()).then(
      (facts) =>
        new Pipeline(engine, {
          check: { method, shape, samples, shareEvidence, onProgress },
          facts,
          evidence,
          lookup,
          onLookupMissed,
        }),
    );
    return withNotices(await (await pipeline).check(subject, signal), await evidence?.notices(signal));
  };

  let status: number = EXIT.clean;
  let done = 0;
  try {
    for await (const outcome of checkRows(rows, check, signal)) {
      showStatus('');
      output.add(outcome);
      status = Math.max(status, statusOf(outcome));
      showStatus(`Checked ${++done} of ${rows.length}`);
    }
  } finally {
    showStatus('');
    output.end();
    evidence?.dispose();
    engine.dispose();
  }
  return status;
}

function statusOf(outcome: Outcome): number {
  if (outcome.error) return EXIT.failed;
  return outcome.verdict === 'refuted' ? EXIT.found : EXIT.clean;
}

async function rowsFrom(words: string[], batch: string | undefined, signal: AbortSignal): Promise<Row[]> {
  if (words.length > 0 === (batch !== undefined)) {
    throw new MaieuticError(
      'usage',
      'Give either a claim, as in maieutic check "Whales are fish.", or --batch FILE.',
    );
  }
  if (batch === undefined) return [{ id: null, subject: { text: words.join(' ') } }];
  return (await import('./rows.js')).readRows(batch, signal);
}

function shapeFrom(options: CheckCommandOptions): Partial<TreeShape> {
  const { depth, width, decoding, negation, consistency, method } = options;
  const abductive = options.abductive ? undefined : false;
  const given = Object.entries({ depth, width, decoding, abductive, negation, consistency }).filter(
    ([, value]) => value !== undefined,
  );
  if (given[0] && method !== 'paper') {
    throw new MaieuticError(
      'usage',
      `The ${given[0][0]} option changes the paper's tree. Add --method paper.`,
    );
  }
  return Object.fromEntries(given);
}

function samplesFrom({ samples, method }: CheckCommandOptions): number | undefined {
  if (samples === undefined || method === 'self-consistency' || method === 'knowledge') return samples;
  throw new MaieuticError(
    'usage',
    'This method takes no samples. Add --method self-consistency or knowledge.',
  );
}
