import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import { Positions } from '../../src/core/positions.js';
import { readDocument } from '../../src/documents/read.js';
import { exactFindings } from '../../src/review/findings/exact.js';
import type { Finding } from '../../src/review/result.js';
import { openEvidence } from '../../src/workspace/evidence/project-evidence.js';
import { Pipeline } from '../../src/workspace/pipeline.js';
import type { Evidence } from '../../src/evidence/passage.js';
import { fakeEngine, never } from '../fakes.js';
import { folderWith } from '../folder.js';

/** A project on disk, with its evidence open until the test ends. */
export function projectWith(
  t: TestContext,
  files: Record<string, string | Uint8Array>,
  sources: string[] = [],
) {
  const root = folderWith(t, files);
  const evidence = openEvidence({ root, sources: sources.map((source) => join(root, source)) });
  t.after(() => evidence.dispose());
  const read = (name: string, text = readFileSync(join(root, name), 'utf8')) =>
    readDocument(join(root, name), text);
  return {
    root,
    evidence,
    async check(text: string, name = 'README.md') {
      const document = await read(name, text);
      const pipeline = new Pipeline(fakeEngine(), { evidence, exactOnly: true });
      const result = await pipeline.checkExactly(document, never)!;
      const reports = [...result.comparisons.keys()].map((sentence) =>
        pipeline.check({ document, sentence }, never),
      );
      const findings = exactFindings(result, (span) => new Positions(text).rangeOf(span));
      return { ...result, findings, reports: await Promise.all(reports) };
    },
    /** The passages for the first sentence of a file. */
    async passages(name: string) {
      const document = await read(name);
      const sentence = document.sentences[0]!;
      return quotesOf(await evidence.search(sentence.text, { document, sentence }, never));
    },
  };
}

export const quotesOf = (evidence: readonly Evidence[]) =>
  evidence.flatMap(({ kind, passages }) =>
    passages.map(({ text, cite }) => ({ kind, text, source: cite() })),
  );

export function withFixes(text: string, findings: readonly Finding[]): string {
  const positions = new Positions(text);
  return findings
    .flatMap(({ fix }) => (fix ? [{ ...positions.spanOf(fix.range), text: fix.text }] : []))
    .sort((a, b) => b.start - a.start)
    .reduce((fixed, edit) => fixed.slice(0, edit.start) + edit.text + fixed.slice(edit.end), text);
}
