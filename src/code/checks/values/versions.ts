import { escapeRegExp } from '../../../core/regexp.js';
import type { Manifest } from '../../files/manifests.js';
import type { Comparison } from '../outcome.js';
import type { Surroundings } from '../../codebase.js';
import type { Line } from '../../page/page.js';
import { compareMinimum, sameVersion, VERSION } from './requirements.js';

/** Holds "requires Node.js 18 or later" and "the current version is 2.1.0" against the nearest manifests. */
export function compareVersions(line: Line, { manifests, name }: Surroundings): Comparison[] {
  if (!/\d/.test(line.marked)) return [];
  const own = manifests.filter((manifest) => name.startsWith(manifest.folder));
  // Elsewhere a requirement may well be that of the page's own topic.
  const isFrontPage =
    !name.includes('/') || /(?:^|\/)(?:readme|index|install(?:ation|ing)?)\.\w+$/i.test(name);
  const found = own.flatMap((manifest) => [
    ...manifest.requirements.flatMap((requirement) =>
      compareMinimum(line, requirement, manifest, isFrontPage),
    ),
    ...compareOwn(line, manifest),
  ]);
  // Where manifests differ, as in a package and its workspace, agreeing with one is enough.
  const isConfirmed = (at?: number): boolean =>
    found.some(({ agrees, fix }) => agrees && fix?.span.start === at);
  const kept = found.filter(({ agrees, fix }) => agrees || !isConfirmed(fix?.span.start));
  return kept.filter(
    ({ stated }, index) => kept.findIndex((other) => other.stated.start === stated.start) === index,
  );
}

function compareOwn(line: Line, { file, name, version }: Manifest): Comparison[] {
  if (!version || !name || line.sentence.role === 'heading' || !/^\d/.test(version.range)) return [];
  // A link leads to some release's page.
  if (/^version/i.test(line.marked) && line.mentions.some(({ kind }) => kind === 'link')) return [];
  const own = `\x60?${escapeRegExp(name)}\x60?`;
  const mention = new RegExp(
    String.raw`(?:\b(?:current|latest)(?: stable)? (?:version|release)(?: of ${own})?(?: is|:|,)? \(?|\bthis is (?:${own} )?version |\b(?:documents|describes|covers|is for) (?:${own} )?version |^version:? (?=\S+$))\x60?${VERSION}`,
    'di',
  );
  const [start, end] = mention.exec(line.marked)?.indices?.groups?.version ?? [];
  if (start === undefined || end === undefined) return [];
  const agrees = sameVersion(line.marked.slice(start, end), version.range);
  const fix = { span: { start, end }, text: version.range };
  return [
    {
      line,
      agrees,
      // A protocol, a format or a dependency has a current version too.
      isGuess: !agrees && !new RegExp(own, 'i').test(line.marked),
      stated: fix.span,
      statement: `The version of ${name} is ${version.range}.`,
      file,
      span: version.span,
      fix,
    },
  ];
}
