import { posix } from 'node:path';
import type { ProseDocument } from '../../documents/document.js';
import { isManifest } from '../files/manifests.js';
import { grammarOf, isExample, isProse } from '../files/kinds.js';
import type { PathTree } from '../files/path-tree.js';
import { isRecordPath, isRecordTitle, opensWithVersion } from '../files/records.js';

/** Whether the whole document is about other versions than today's. */
export function isRecord({ sentences }: ProseDocument, name: string): boolean {
  // A long page on database migrations may mention a version too.
  const versions = sentences.filter(({ text }) => opensWithVersion(text));
  return isRecordPath(
    name,
    versions.some(({ role }) => role === 'heading') || versions.length > sentences.length / 50,
  );
}

/** The headings of the sections that are about other versions. */
export function recordSections({ sentences }: ProseDocument): Set<string> {
  const withVersions = new Set(sentences.flatMap((one) => (opensWithVersion(one.text) ? one.outline : [])));
  const titles = new Set(sentences.flatMap(({ outline }) => outline));
  return new Set(
    [...titles].filter((title) => title.length < 80 && isRecordTitle(title, withVersions.has(title))),
  );
}

/** A test or an example has values of its own, and so has the README that stands beside its code. */
export function describesExample(name: string, paths: PathTree): boolean {
  if (!isExample(name)) return false;
  if (!isProse(name)) return true;
  return (
    !/(?:^|\/)docs?\//.test(name) &&
    paths.namesIn(posix.dirname(name)).some((other) => grammarOf(other) ?? isManifest(other))
  );
}
