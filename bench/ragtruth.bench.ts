// Texts that a model wrote from a source, each reviewed with that source. Answers are cached, so a run resumes.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { LanguageModel, Models } from '../src/core/ports.js';
import { Positions } from '../src/core/positions.js';
import { readDocument } from '../src/documents/read.js';
import { termsOf } from '../src/language/terms.js';
import { checkClaim } from '../src/reasoning/check.js';
import { contentHash } from '../src/review/findings/key.js';
import { reviewDocuments } from '../src/review/review.js';
import { createEngine, type Engine } from '../src/workspace/engine/engine.js';
import { openEvidence } from '../src/workspace/evidence/project-evidence.js';

const USAGE = `Usage: npm run bench -- ragtruth FILE [OPTIONS]
  --tuning     the sources that the warning was tuned on (default: the others)
  --limit N    the first N sources. Each gives its first faulty text and its first clean one
  --words      with no model, as if no passage stated anything: shows only how well the new words are chosen
  --out FILE   write each text's review there, as JSON lines`;

interface Row {
  readonly id: string;
  readonly source: string;
  readonly texts: readonly { text: string; errors: readonly { start: number; end: number }[] }[];
}

const usage = { requests: 0, promptTokens: 0, outputTokens: 0 };
/** Knows nothing, so that every finding comes from the source. */
const IGNORANT: LanguageModel = {
  name: 'ignorant',
  remote: false,
  write: async () => ({ text: '', ending: 'complete', usage }),
  judge: async () => ({ pTrue: 0.5, source: 'token-probabilities', usage }),
  likelihood: async () => ({ logProbability: 0, usage }),
};

const models: Models = {
  language: IGNORANT,
  verifier: {
    name: 'silent',
    relate: async (pairs) => pairs.map(() => ({ entail: 0.001, neutral: 0.998, contradict: 0.001 })),
  },
  embedder: { embed: async (texts) => texts.map(() => Float32Array.of(1)) },
};
const SILENT: Engine = {
  models,
  check: (request, options, signal) => checkClaim(request, models, options, signal),
  dispose: () => undefined,
};

export async function run(args: string[]): Promise<void> {
  const options = {
    tuning: { type: 'boolean' },
    words: { type: 'boolean' },
    limit: { type: 'string' },
    out: { type: 'string' },
  } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (!positionals[0]) throw new Error(USAGE);
  const rows = readFileSync(positionals[0], 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Row)
    .filter(({ id }) => (contentHash(id) % 2n === 0n) === !!values.tuning)
    .sort((a, b) => Number((contentHash(a.source) % 1009n) - (contentHash(b.source) % 1009n)))
    .slice(0, Number(values.limit ?? Infinity));
  const engine = values.words
    ? SILENT
    : createEngine({}, { language: { ...IGNORANT, identity: async () => 'ignorant' } });
  const folder = mkdtempSync(join(tmpdir(), 'ragtruth-'));
  const { signal } = new AbortController();
  const counts = {
    faulty: 0,
    'faulty, found': 0,
    clean: 0,
    'clean, found': 0,
    findings: 0,
    'on a labelled span': 0,
    'of those, naming words': 0,
    'whose words overlap the span': 0,
  };
  if (values.out) writeFileSync(values.out, '');
  for (const { id, source, texts } of rows) {
    const path = join(folder, 'source.txt');
    writeFileSync(path, source);
    const evidence = openEvidence({ root: null, sources: [path] });
    for (const kind of ['faulty', 'clean'] as const) {
      const { text, errors } = texts.find(({ errors }) => errors.length > 0 === (kind === 'faulty')) ?? {};
      if (!text || !errors) continue;
      const document = await readDocument(join(folder, 'draft.md'), text);
      const [review] = await reviewDocuments(
        [document],
        engine,
        { evidence, rules: ['refuted', 'unsupported'], check: { method: 'direct' } },
        signal,
      );
      const failure = review!.error ?? review!.sentences.find(({ error }) => error)?.error;
      if (failure) console.error(`${id}: ${failure.message}`);
      const positions = new Positions(text);
      const offset = (codePoints: number): number => [...text].slice(0, codePoints).join('').length;
      const hits = review!.findings.filter(({ range }) =>
        errors.some(
          ({ start, end }) =>
            positions.offsetAt(range.start) < offset(end) && offset(start) < positions.offsetAt(range.end),
        ),
      );
      counts[kind]++;
      counts[`${kind}, found`] += Math.min(1, review!.findings.length);
      counts.findings += kind === 'faulty' ? review!.findings.length : 0;
      counts['on a labelled span'] += hits.length;
      for (const { rule, range, message } of hits) {
        const named = /No support for (.*?”)\. (?:Nearest|No) passage/.exec(message)?.[1];
        if (rule !== 'unsupported' || !named) continue;
        const { start, end } = positions.spanOf(range);
        const labelled = errors.flatMap((error) =>
          termsOf(text.slice(Math.max(start, offset(error.start)), Math.min(end, offset(error.end)))),
        );
        counts['of those, naming words']++;
        counts['whose words overlap the span'] += Number(
          termsOf(named).some((term) => labelled.includes(term)),
        );
      }
      if (values.out)
        writeFileSync(values.out, `${JSON.stringify({ id, text, errors, review })}\n`, { flag: 'a' });
    }
    evidence.dispose();
    console.error(id, JSON.stringify(counts));
  }
  console.table(counts);
  engine.dispose();
  rmSync(folder, { recursive: true });
}
