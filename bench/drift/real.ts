// Places in published packages' docs: errors that their maintainers later fixed, and right text that was once reported.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readDocument } from '../../src/documents/read.js';
import type { Finding } from '../../src/review/result.js';
import { openEvidence } from '../../src/workspace/evidence/project-evidence.js';
import { covers, findingsIn } from './findings.js';
import { fetchPackage, type Package } from './packages.js';

interface Place extends Package {
  readonly file: string;
  readonly line: number;
  readonly kind?: string;
}

type Result = Place & { readonly findings: readonly Finding[] };

export async function reportReal(
  data: string,
  packages: string,
  show: (line: string) => void,
): Promise<void> {
  const errors = await check(join(data, 'drift/real-errors.jsonl'), packages, show);
  const share = (some: readonly Result[]) =>
    `${some.filter(({ findings }) => findings.length > 0).length}/${some.length}`;
  for (const key of ['package', 'kind'] as const) {
    for (const value of new Set(errors.map((row) => row[key])))
      console.log(`${value}: found ${share(errors.filter((row) => row[key] === value))}`);
  }
  const firm = errors.filter(({ findings }) => findings.some(({ severity }) => severity !== 'warning'));
  console.log(`real errors: found ${share(errors)}, of which ${firm.length} with severity error`);
  const alarms = await check(join(data, 'drift/false-alarms.jsonl'), packages, show);
  console.log(`false alarms: raised ${share(alarms)}`);
}

async function check(list: string, packages: string, show: (line: string) => void): Promise<Result[]> {
  const results: Result[] = [];
  for (const row of readFileSync(list, 'utf8').trim().split('\n')) {
    const place = JSON.parse(row) as Place;
    const root = fetchPackage(place, packages);
    const path = join(root, place.file);
    const evidence = openEvidence({ root, sources: [] });
    const all = await findingsIn(await readDocument(path, readFileSync(path, 'utf8')), evidence);
    evidence.dispose();
    const findings = all.filter((finding) => covers(finding, place.line - 1));
    show(`${path}:${place.line} ${findings.map(({ message }) => message).join(' ') || 'NOTHING'}`);
    results.push({ ...place, findings });
  }
  return results;
}
