// Measures the activations of the fp32 build, and rewrites the table from which the 8-bit build takes its scales.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { LAYERS } from '../src/models/verifier/architecture.js';
import { floatDense } from '../src/models/verifier/dense.js';
import { TOKENIZER_FILE } from '../src/models/onnx/files.js';
import { floatArithmetic } from '../src/models/verifier/float-arithmetic.js';
import type { Arithmetic } from '../src/models/verifier/graph.js';
import type { Peaks } from '../src/models/verifier/integer-arithmetic.js';
import type { OnnxWriter } from '../src/models/verifier/onnx-writer.js';
import { openSession } from '../src/models/verifier/session.js';
import { createPairTokenizer } from '../src/models/verifier/tokenizer.js';
import { withBuild } from './verifier/builds.js';
import { CALIBRATION_PAIRS } from './verifier/pairs.js';

const TABLE = join(import.meta.dirname, '../src/models/verifier/peaks.json');
/** How many channels count as loud, by the last word of a site's name. */
const LOUD_CHANNELS: Record<string, number> = { attention: 64, context: 0, feed: 64, down: 32 };
/** Here only the first token reaches the classifier, so clipping the other does no harm. */
const FIRST_TOKEN_ONLY = new RegExp(`^${LAYERS - 1}\\.(context|feed)`);

export async function run(): Promise<void> {
  const magnitudes = new Map<string, Float32Array>();
  await withBuild(
    (onnx) => watchedArithmetic(onnx, magnitudes),
    async (folder) => {
      const tokenize = createPairTokenizer(JSON.parse(await readFile(join(folder, TOKENIZER_FILE), 'utf8')));
      const session = await openSession(folder);
      for (const pair of CALIBRATION_PAIRS) {
        const outputs = await session([tokenize(pair)]);
        for (const [site, peaks] of magnitudes) {
          outputs[site]!.subarray(0, FIRST_TOKEN_ONLY.test(site) ? peaks.length : undefined).forEach(
            (value, at) => {
              peaks[at % peaks.length] = Math.max(peaks[at % peaks.length]!, Math.abs(value));
            },
          );
        }
      }
    },
  );
  const table = Object.fromEntries([...magnitudes].map(([site, peaks]) => [site, loudest(site, peaks)]));
  await writeFile(
    TABLE,
    await format(JSON.stringify(table), { ...(await resolveConfig(TABLE)), parser: 'json' }),
  );
  console.log('Wrote peaks.json. If it changed, change `format` in catalog.ts beside it.');
}

/** Makes the input of every product an output of the graph, and adds a row of `magnitudes` for it. */
function watchedArithmetic(onnx: OnnxWriter, magnitudes: Map<string, Float32Array>): Arithmetic {
  const project: Arithmetic['project'] = (site, input, dense) => {
    onnx.output(site, input);
    magnitudes.set(site, new Float32Array(dense.inputs));
    return floatDense(onnx, input, dense);
  };
  return {
    ...floatArithmetic(onnx),
    project,
    feedForward: (site, input, up, down) =>
      project(`${site}.down`, onnx.op('com.microsoft.Gelu', [project(site, input, up)]), down),
  };
}

function loudest(site: string, magnitudes: Float32Array): Peaks {
  const channels = [...magnitudes.keys()]
    .sort((a, b) => magnitudes[b]! - magnitudes[a]!)
    .slice(0, LOUD_CHANNELS[site.split('.').at(-1)!]! + 1);
  return { channels, peaks: channels.map((channel) => Number(magnitudes[channel]!.toFixed(2))) };
}
