import { dirname, resolve } from 'node:path';
import type { ProseDocument } from '../../documents/document.js';
import { languageOf } from '../../documents/languages.js';
import type { Project } from './project.js';

/** Finds what LaTeX files draw in with `\input` and its like: only files that a review of their folder could take. */
export class Inclusions {
  private readonly listings = new Map<string, Promise<Set<string>>>();
  /** LaTeX looks for every file from the folder of the main one. */
  private readonly mainFolders = new Map<string, string>();

  constructor(private readonly signal: AbortSignal) {}

  async of(
    input: { readonly path: string; readonly project?: Project | null },
    { text, mentions }: ProseDocument,
  ): Promise<{ paths: string[]; notices: string[] }> {
    const found = { paths: [] as string[], notices: [] as string[] };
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
      const { excludedBy } = await import('./reviewable.js');
      if (input.project && excludedBy(input.project)(path)) continue;
      if (!this.mainFolders.has(path)) this.mainFolders.set(path, main);
      found.paths.push(path);
    }
    return found;
  }

  private listed(root: string): Promise<Set<string>> {
    const list = async (): Promise<Set<string>> => {
      const { listFiles } = await import('./files.js');
      return new Set(await listFiles(root, { onUnreadable: () => undefined }, this.signal));
    };
    if (!this.listings.has(root)) this.listings.set(root, list());
    return this.listings.get(root)!;
  }
}
