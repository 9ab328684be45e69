import { escapeRegExp } from '../../../core/regexp.js';
import { addTo } from '../../../core/multimap.js';
import { termsOf } from '../../../language/terms.js';
import type { ProjectFile } from '../../files/project-file.js';
import { coreWords, ROLES, showValue, spellingOf, type Setting } from '../../settings/setting.js';
import type { Surroundings } from '../../codebase.js';

export interface Candidate extends Setting {
  readonly file: ProjectFile;
}

/** A candidate, as one sentence sees it. */
export interface Placed extends Candidate {
  /** How well its function, class and file fit the headings above the sentence. */
  readonly fit: number;
  /** It belongs to the very function, class or object that the sentence stands under. */
  readonly isOwned: boolean;
  /** In a repository of several packages, it is in the document's own. */
  readonly isHome: boolean;
}

/** Bounds the parsing for a name as common as `timeout` in a large repository. */
const MOST_FILES = 80;
/** In a huge one such a name is reported only through its owner, which the context leads to. */
const FEWER_FILES = 8;

/** The settings that go by a name, however it is spelt. `context` chooses among the files where there are too many. */
export async function settingsNamed(
  name: string,
  context: readonly string[],
  project: Surroundings,
): Promise<Candidate[]> {
  const key = keyOf(name);
  const holders = project.table.once(`spelling ${name}`, () => filesSpelling(name, project));
  const most = project.table.isHuge ? FEWER_FILES : MOST_FILES;
  const fitting = holders.size > most ? project.index.search(context, (file) => holders.has(file), most) : [];
  const files = [...new Set([...fitting, ...holders])];
  const found: Candidate[] = [];
  for (const file of files.slice(0, most)) {
    await project.pause();
    const byKey = await project.table.once(`settings ${file.name}`, () => settingsByKey(file));
    for (const setting of byKey.get(key) ?? []) found.push(await follow({ ...setting, file }, project));
  }
  return found;
}

const keyOf = (name: string): string => coreWords(name).join('');

/** Only these are worth parsing: the words of the name stand together in them. */
function filesSpelling(name: string, { index }: Surroundings): Set<ProjectFile> {
  const words = coreWords(name);
  if (words.length === 0) return new Set();
  const terms = termsOf(words.join(' '));
  // A name such as `before` is no term, so the index does not know where it stands.
  const files =
    terms.length > 0
      ? [terms, termsOf(keyOf(name)), termsOf(name)].flatMap((all) => index.filesWithAll(all))
      : index.all();
  const spelling = spellingOf(words);
  return new Set(
    files
      .filter((file) => file.hasSettings && spelling.test(file.text))
      .sort((a, b) => (a.path < b.path ? -1 : 1)),
  );
}

async function settingsByKey(file: ProjectFile): Promise<Map<string, Setting[]>> {
  const byKey = new Map<string, Setting[]>();
  for (const setting of await file.settings()) addTo(byKey, keyOf(setting.name), setting);
  return byKey;
}

/** With references to other files followed. */
export async function settingsWhere(
  files: readonly ProjectFile[],
  isWanted: (setting: Setting) => boolean,
  project: Surroundings,
): Promise<Candidate[]> {
  const found = await collect(files, isWanted, project);
  return Promise.all(found.map((candidate) => follow(candidate, project)));
}

async function collect(
  files: readonly ProjectFile[],
  isWanted: (setting: Setting) => boolean,
  project: Surroundings,
): Promise<Candidate[]> {
  const found: Candidate[] = [];
  for (const file of files) {
    await project.pause();
    for (const setting of await file.settings()) if (isWanted(setting)) found.push({ ...setting, file });
  }
  return found;
}

async function follow(candidate: Candidate, project: Surroundings): Promise<Candidate> {
  if (candidate.value.kind !== 'reference') return candidate;
  const { name } = candidate.value;
  const definition = new RegExp(`${escapeRegExp(name)}['"]?(?: [\\w.]+)? *[:=]`);
  const files = project.index
    .filesWithAll(termsOf(name))
    .filter((file) => file.hasSettings && definition.test(file.text));
  const isDefinition = (setting: Setting): boolean =>
    setting.name === name &&
    setting.value.kind !== 'reference' &&
    strengthOf(setting) >= ROLES.indexOf('initial');
  const [first, ...others] = await collect(files.slice(0, MOST_FILES), isDefinition, project);
  if (!first || others.some(({ value }) => showValue(value) !== showValue(first.value))) return candidate;
  return { ...candidate, value: first.value, file: first.file, span: first.span };
}

export const strengthOf = ({ role }: Setting): number => ROLES.indexOf(role);

/** A setting as a sentence. */
export function describeSetting({ name, role, value }: Setting): string {
  const shown = showValue(value);
  return role === 'initial' || role === 'assigned'
    ? `The value of ${name} is ${shown}.`
    : `The default of ${name} is ${shown}.`;
}
