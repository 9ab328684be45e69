import ignore, { type Ignore } from 'ignore';
import { lstat, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { findFolderWith, portablePath } from '../../../system/paths.js';

interface Rules {
  readonly folder: string;
  readonly patterns: Ignore;
}

/** The .gitignore files that bear on one folder's entries, for where Git cannot be asked. */
export class Patterns {
  private constructor(private readonly rules: readonly Rules[]) {}

  /** Somebody who names an ignored folder wants to see inside it, so then the rules above it do not count. */
  static async at(folder: string): Promise<Patterns> {
    const repository = findFolderWith(folder, ['.git']);
    const none = new Patterns([]);
    if (!repository || repository === folder) return none.inside(folder);
    const above = await Patterns.at(dirname(folder));
    return (above.covers(folder, true) ? none : above).inside(folder);
  }

  /** The nearest .gitignore that speaks of the path decides. */
  covers(path: string, isFolder: boolean): boolean {
    for (const { folder, patterns } of this.rules.toReversed()) {
      const { ignored, unignored } = patterns.test(portablePath(folder, path) + (isFolder ? '/' : ''));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** For a folder among the entries that is not covered. */
  async inside(folder: string): Promise<Patterns> {
    // Where a nearer file has let the folder back in, the farther one must stop covering all that is in it.
    const inherited = this.rules.map((rules) => {
      const name = `${portablePath(rules.folder, folder)}/`;
      if (!rules.patterns.ignores(name)) return rules;
      const exception = `!/${name.replace(/[\\*?[\]]/g, '\\$&')}`;
      return { ...rules, patterns: noPatterns().add(rules.patterns).add(exception) };
    });
    return new Patterns([...inherited, ...(await readRules(folder))]);
  }
}

const noPatterns = (): Ignore => ignore({ ignorecase: false, allowRelativePaths: true });

/** A repository's own exclusions come first, so that its .gitignore overrides them, as in Git. */
async function readRules(folder: string): Promise<Rules[]> {
  const rules: Rules[] = [];
  for (const file of ['.git/info/exclude', '.gitignore'].map((name) => join(folder, name))) {
    if (!(await lstat(file).catch(() => undefined))?.isFile()) continue;
    rules.push({ folder, patterns: noPatterns().add(new TextDecoder().decode(await readFile(file))) });
  }
  return rules;
}
