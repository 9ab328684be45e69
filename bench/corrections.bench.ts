// The corrections offered for the encyclopedia's false claims, each against its own page, with no language model.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { rewordingsOf } from '../src/reasoning/correction/rewordings.js';
import { createEngine } from '../src/workspace/engine/engine.js';
import { openEvidence } from '../src/workspace/evidence/project-evidence.js';
import { Pipeline } from '../src/workspace/pipeline.js';
import { load, writePages } from './evidence/sets.js';

const USAGE = `Usage: npm run bench -- corrections DATA_FOLDER [OPTIONS]
  --from N, --to N   only these of the claims, counted from 0
  --gold             against the deciding sentences alone, and only where they have a value or name to offer`;

export async function run(args: string[]): Promise<void> {
  const options = { from: { type: 'string' }, to: { type: 'string' }, gold: { type: 'boolean' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [folder] = positionals;
  if (!folder) throw new Error(USAGE);
  const pages = writePages(folder);
  const titles = load(folder, 'encyclopedia/pages.jsonl').map(({ title }) => title);
  const rows = load(folder, 'encyclopedia/claims.jsonl')
    .filter(({ label }) => !label)
    .slice(Number(values.from ?? 0), Number(values.to ?? Infinity))
    .filter(({ claim, gold }) => !values.gold || rewordingsOf(claim, gold.join(' ')).length > 0);

  const engine = createEngine({}, {});
  const { signal } = new AbortController();
  const counts = { claims: 0, refuted: 0, corrected: 0 };
  try {
    for (const { claim, page, gold } of rows) {
      const evidence = openEvidence({
        root: null,
        sources: values.gold ? [] : [join(pages, `${titles.indexOf(page)}.md`)],
      });
      // A list of passages, even an empty one, keeps the language model out.
      const { verdict, correction, nodes } = await new Pipeline(engine, { evidence })
        .check({ text: claim, passages: values.gold ? [`${page}. ${gold.join(' ')}`] : [] }, signal)
        .finally(() => evidence.dispose());
      counts.claims++;
      if (verdict !== 'refuted') continue;
      counts.refuted++;
      if (correction) counts.corrected++;
      const passage = nodes.find(({ stance }) => stance === 'against')?.text;
      console.log(JSON.stringify({ row: counts.claims - 1, claim, correction, passage, gold }));
    }
  } finally {
    engine.dispose();
  }
  console.table([counts]);
}
