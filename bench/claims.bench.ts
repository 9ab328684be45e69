// `npm run bench -- claims DATA_FOLDER`: the share of Factcheck-Bench's check-worthy sentences that a review keeps.
// With `--sample N` it also reviews N of them, in a fixed shuffled order. The answer cache makes that resumable.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { standAloneByGrammar } from '../src/claims/stand-alone.js';
import { triage, whyNoClaim } from '../src/claims/triage.js';
import type { ProseDocument, Sentence } from '../src/documents/document.js';
import { contentHash } from '../src/review/findings/key.js';
import { Positions } from '../src/core/positions.js';
import { readDocument } from '../src/documents/read.js';
import { createEngine } from '../src/workspace/engine/engine.js';
import { reviewDocuments } from '../src/review/review.js';
import { withoutConnective } from '../src/language/reference.js';
import { coverage, termsOf } from '../src/language/terms.js';
import type { Range } from '../src/core/places.js';
import type { Method, Report } from '../src/reasoning/report/report.js';
import { describeDetection } from './detection.js';

interface Labelled {
  readonly text: string;
  readonly standalone: string;
  readonly checkworthy: boolean;
  readonly label: boolean | null;
}

/** A labelled sentence, and the claims that a review finds in its place. */
interface Case extends Labelled {
  readonly document: ProseDocument;
  readonly claims: readonly Sentence[];
  readonly before: readonly string[];
}

export async function run(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const options = { sample: text, model: text, 'base-url': text, verbose: { type: 'boolean' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (!positionals[0]) throw new Error('Give the data folder.');
  const cases = await readCases(positionals[0]);
  const worthy = cases.filter(({ checkworthy }) => checkworthy);
  const reachesModel = ({ document, claims }: Case) =>
    claims.some(
      (claim) =>
        triage(claim.text, { document, sentence: claim }).kind !== 'project' &&
        triage(claim.text).kind === 'general',
    );
  console.log(
    `check-worthy: ${worthy.length}; kept: ${worthy.filter(({ claims }) => claims.length > 0).length}; put to the model: ${worthy.filter(reachesModel).length}`,
  );
  if (values.verbose)
    for (const { text } of worthy.filter((row) => !reachesModel(row))) console.log(`  held back: ${text}`);
  console.log(describeRewording(cases));
  if (!values.sample) return;

  const engine = createEngine(
    { model: values.model, baseUrl: values['base-url'], apiKey: process.env.MAIEUTIC_API_KEY },
    {},
  );
  const check = async ({ document, claims }: Case, method: Method): Promise<Report[]> => {
    const positions = new Positions(document.text);
    const selected = (_: string, range: Range) =>
      claims.some(({ span }) => span.start === positions.spanOf(range).start);
    const [file] = await reviewDocuments(
      [document],
      engine,
      { check: { method }, rules: ['refuted'], selected },
      new AbortController().signal,
    );
    const failure = file!.sentences.find(({ error }) => error)?.error;
    if (failure) throw new Error(failure.message);
    return file!.sentences.flatMap(({ reports }) => reports);
  };
  const sample = worthy
    .filter(({ label }) => label !== null)
    .sort((a, b) => Number(contentHash(a.text) % 1_000_003n) - Number(contentHash(b.text) % 1_000_003n))
    .slice(0, Number(values.sample));
  const results = [];
  for (const row of sample) {
    const result = {
      wanted: !row.label,
      maieutic: await check(row, 'maieutic'),
      direct: await check(row, 'direct'),
    };
    results.push(result);
    const shown = result.maieutic.map(
      ({ verdict, probability, claim }) => `${verdict} ${probability?.toFixed(2)} ${claim}`,
    );
    console.error(
      `${results.length} of ${sample.length}${values.verbose ? ` (${row.label}) ${shown.join(' | ')}` : ''}`,
    );
  }
  engine.dispose();
  const tests = {
    refuted: ({ verdict }: Report) => verdict === 'refuted',
    'leans false': ({ probability }: Report) => (probability ?? 1) < 0.5,
  };
  for (const method of ['maieutic', 'direct'] as const) {
    for (const [name, test] of Object.entries(tests)) {
      console.log(
        `${method}, ${name}: ${describeDetection(results.map((result) => ({ wanted: result.wanted, found: result[method].some(test) })))}`,
      );
    }
  }
}

/** A pronoun is replaced rightly where the labellers' own wording has every word of the name. */
function describeRewording(cases: readonly Case[]): string {
  const reworded = cases
    .map((row) => ({ ...row, wording: standAloneByGrammar(row.text, row) }))
    .filter(({ text, wording }) => wording !== withoutConnective(text));
  const right = reworded.filter(({ text, wording, standalone }) => {
    const name = termsOf(wording).filter((term) => !termsOf(text).includes(term));
    return coverage(name, new Set(termsOf(standalone))) === 1;
  });
  return `pronouns replaced by grammar: ${reworded.length}; as the labellers did: ${right.length}`;
}

async function readCases(folder: string): Promise<Case[]> {
  const lines = readFileSync(join(folder, 'documents/factcheck-bench.jsonl'), 'utf8').trim().split('\n');
  const cases: Case[] = [];
  for (const line of lines) {
    const { text, sentences }: { text: string; sentences: Labelled[] } = JSON.parse(line);
    const document = await readDocument('answer.md', text);
    const claims = document.sentences.filter((sentence) => !whyNoClaim(sentence));
    for (const [index, labelled] of sentences.entries()) {
      // The labellers reworded some sentences, and joined the items of lists.
      const theirs = termsOf(labelled.text);
      const overlaps = ({ text }: Sentence) =>
        coverage(termsOf(text), new Set(theirs)) >= 0.8 || coverage(theirs, new Set(termsOf(text))) >= 0.8;
      const before = sentences.slice(0, index).map(({ text }) => text);
      cases.push({ ...labelled, document, before, claims: claims.filter(overlaps) });
    }
  }
  return cases;
}
