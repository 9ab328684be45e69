import { wordsOf } from '../../language/terms.js';

/**
 * Whether a file's name, a folder's name or a heading announces a record of other versions, where old names and
 * values are right. The whole title must say so: "History API" and "Database migrations" do not. A lone word that has
 * other senses counts only `withVersions`, that is, where versions or dates stand under it.
 */
export function isRecordTitle(title: string, withVersions = false): boolean {
  if (RELEASE.test(title)) return true;
  const words = wordsOf(title.replace(VERSIONS, ' ')).join(' ');
  const hasVersion = title.search(VERSIONS) >= 0;
  return RECORD.test(words) || (hasVersion && MOVE.test(words)) || (withVersions && LONE_WORD.test(words));
}

export function isRecordPath(name: string, withVersions = false): boolean {
  const folders = name.split('/');
  const stem = folders
    .pop()!
    .replace(/\.[a-z]+$/i, '')
    .replace(/^[A-Z]+_(?=[A-Z]+$)(?=HISTORY|CHANGES|NEWS)/, '');
  // A folder such as `docs/2.1.0` holds that version's manual, which may be today's.
  const titles = [stem, ...folders.filter((folder) => !RELEASE.test(folder))];
  return titles.some((title) => isRecordTitle(title, withVersions || opensWithVersion(stem)));
}

export const opensWithVersion = (text: string): boolean =>
  /^\W*(?:[\w-]+ )?v?\d+(?:\.[\dx]|-\d\d-\d)/i.test(text);

const VERSIONS = /(?<![a-z\d])v?\d+(?:\.[\dx]+)*/gi;
/** "v1.2.3" or "Version 1.2.3 (2020-01-01)", but not the numbered section "1.2.3 Timeouts". */
const RELEASE = /^\[?(?:version |release |v)?\d+\.\d+\.\d+[\w.-]*\]?(?:$| +[-–—/(].*\d{4})/i;
const RECORD =
  /^(?:(?:proposals|rfcs|authors|contributors)$|licen[cs]es?(?: \w+)?$|what ?s ?new\b|(?:migrating|upgrading)(?:$| from\b))|(?:^| )(?:change ?logs?|release ?notes|(?:release|version) history|unreleased|breaking changes|(?:migration|upgrade) guide|deprecation timeline|roadmap)$/;
const MOVE = /\b(?:migrat\w+|upgrad\w+|changes|changed|new in)\b/;
const LONE_WORD = /^(?:changes|history|news|releases?|migrations?|upgrades?|deprecations?|deprecated)$/;
