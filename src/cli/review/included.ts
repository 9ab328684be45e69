import { dirname, resolve } from 'node:path';
import type { ProseDocument } from '../../documents/document.js';
import { languageOf } from '../../documents/languages.js';
import { portablePath } from '../../system/paths.js';
import { readTextFile } from '../../workspace/text-file.js';
import type { Input } from './inputs.js';

/** Finds what LaTeX files draw in with `\input` and its like: only files that a review of their folder could take. */
export class Inclusions {
  private readonly listings = new Map<string, Promise<Set<string>>>();
  /** LaTeX looks for every file from the folder of the main one. */
  private readonly mainFolders = new Map<string, string>();

  constructor(private readonly signal: AbortSignal) {}

  async of(input: Input, { text, mentions }: ProseDocument): Promise<{ inputs: Input[]; notices: string[] }> {
    const found = { inputs: [] as Input[], notices: [] as string[] };
    if (languageOf(input.path) !== 'latex') return found;
    const main = this.mainFolders.get(input.path) ?? dirname(input.path);
    for (const { span, text: name } of mentions) {
      if (!/\\(?:input|include|subfile)\s*\{$/.test(text.slice(Math.max(0, span.start - 20), span.start)))
        continue;
      const listed = await this.listed(input.project?.root ?? main);
      const file = name.trim().replace(/(?:\.tex)?$/, '.tex');
      const path = [main, dirname(input.path)]
        .map((folder) => resolve(folder, file))
        .find((path) => listed.has(path));
      if (!path) {
        found.notices.push(`${name} was not followed: it is no .tex file of the project, or is ignored.`);
        continue;
      }
      const { excludedBy } = await import('../../workspace/project/reviewable.js');
      if (input.project && excludedBy(input.project)(path)) continue;
      if (!this.mainFolders.has(path)) this.mainFolders.set(path, main);
      const shown = input.name === input.path ? path : portablePath(process.cwd(), path);
      found.inputs.push({ path, name: shown, project: input.project, read: () => readTextFile(path) });
    }
    return found;
  }

  private listed(root: string): Promise<Set<string>> {
    const list = async (): Promise<Set<string>> => {
      const { listFiles } = await import('../../workspace/project/files.js');
      return new Set(await listFiles(root, { onUnreadable: () => undefined }, this.signal));
    };
    if (!this.listings.has(root)) this.listings.set(root, list());
    return this.listings.get(root)!;
  }
}
