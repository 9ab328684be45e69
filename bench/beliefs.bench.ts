// Compares stated confidence with votes, on claims spread over a labelled file. The model must give token
// probabilities: a vote at temperature 1 is a draw from them, so votes are drawn here instead of being asked for.
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { connectModels } from '../src/workspace/engine/models.js';
import type { Chat } from '../src/models/services/chat.js';
import { judgeByStatedConfidence } from '../src/models/services/stated-confidence.js';
import { countVotes, VOTES } from '../src/models/services/votes.js';
import { beliefPrompt } from '../src/reasoning/tree/prompts.js';
import { score } from '../src/reasoning/calibration/scores.js';
import { never } from '../test/fakes.js';

interface Row {
  readonly claim: string;
  readonly label: boolean;
  readonly tokens: number | null;
  readonly stated: number | null;
}

/** A prime, so that stepping by it visits every row. */
const STRIDE = 7919;

export async function run([file, size = '70', model, baseUrl]: string[]): Promise<void> {
  if (!file) throw new Error('Usage: npm run bench -- beliefs FILE.jsonl [CLAIMS [MODEL [BASE_URL]]]');
  const { language, dispose } = connectModels({ model, baseUrl, apiKey: process.env.MAIEUTIC_API_KEY }, {});
  const chat: Chat = async (request, signal) => ({ ...(await language.write(request, signal)), tokens: [] });
  const claims = readRows(file);

  // An interrupted run goes on from here.
  const saved = `.bench/beliefs-${encodeURIComponent(language.name)}.jsonl`;
  mkdirSync('.bench', { recursive: true });
  const rows = existsSync(saved) ? readRows(saved) : [];
  const wanted = Math.min(Number(size), claims.length);
  while (rows.length < wanted) {
    const indexes = [0, 1, 2, 3].map((step) => rows.length + step).filter((index) => index < wanted);
    const batch = indexes.map((index) => claims[(index * STRIDE) % claims.length]!);
    const prompts = batch.map(({ claim }) => beliefPrompt(claim));
    const tokens = await Promise.all(prompts.map((prompt) => language.judge(prompt, never)));
    const stated = await Promise.all(prompts.map((prompt) => judgeByStatedConfidence(chat, prompt, never)));
    batch.forEach(({ claim, label }, index) => {
      rows.push({ claim, label, tokens: tokens[index]!.pTrue, stated: stated[index]!.pTrue });
      appendFileSync(saved, `${JSON.stringify(rows.at(-1))}\n`);
    });
  }
  dispose();
  report(rows);
}

function report(rows: readonly Row[]): void {
  const routes: Record<string, (row: Row) => number | null> = {
    'token probabilities': ({ tokens }) => tokens,
    'stated confidence': ({ stated }) => stated,
    votes: drawVotes,
  };
  const table = Object.entries(routes).map(([route, belief]) => {
    const { accuracy, auroc, calibrationError } = score(
      rows.map((row) => ({ label: row.label, probability: belief(row), verdict: 'unclear' })),
    );
    const figures = Object.entries({ accuracy, auroc, calibrationError }).map(([name, value]) => [
      name,
      Number(value.toFixed(2)),
    ]);
    return {
      route,
      ...Object.fromEntries(figures),
      unanswered: rows.filter((row) => belief(row) === null).length,
    };
  });
  console.table(table);
  console.log(
    `${rows.length} claims: an accuracy is within ${(0.98 / Math.sqrt(rows.length)).toFixed(2)} at 95%.`,
  );
}

/** Seeded by the claim. */
function drawVotes({ claim, tokens }: Row): number | null {
  const noise = createHash('sha256').update(claim).digest();
  const draws = Array.from({ length: VOTES }, (_, index) => noise.readUInt32BE(4 * index) / 2 ** 32);
  return tokens === null ? null : countVotes(draws.map((draw) => draw < tokens));
}

function readRows(path: string): Row[] {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
