import { posix } from 'node:path';
import type { Surroundings } from '../../codebase.js';
import { foldersAbove } from '../../files/path-tree.js';

/** What turns a document into a page. With `other`, its rule for anchors is not known. */
export type Renderer = 'github' | 'mkdocs' | 'sphinx' | 'docusaurus' | 'mdbook' | 'other';

export interface Site {
  readonly renderer: Renderer;
  /** The folder that its pages stand in. */
  readonly root: string;
}

type Files = Pick<Surroundings, 'index' | 'paths'>;

/** A file that no site generator's configuration covers is read on the repository's host. */
export function siteOf(name: string, { index, paths }: Files): Site {
  for (const folder of foldersAbove(name)) {
    const configuration = (...names: string[]): string | undefined =>
      names.map((one) => posix.join(folder, one)).find((path) => paths.has(path));
    const mkdocs = configuration('mkdocs.yml', 'mkdocs.yaml');
    const settings = (mkdocs && index.fileNamed(mkdocs)?.text) ?? '';
    const docs = posix.join(folder, /^docs_dir: *['"]?([^\s'"]+)/m.exec(settings)?.[1] ?? 'docs');
    if (mkdocs && (docs === '.' || name.startsWith(docs.replace(/\/?$/, '/'))))
      return { renderer: /\bslugify\b|\bseparator: *\W?_/.test(settings) ? 'other' : 'mkdocs', root: docs };
    if (folder === '.' && posix.dirname(name) === '.' && /^readme/i.test(name)) break;
    if (configuration('conf.py')) return { renderer: 'sphinx', root: folder };
    if (configuration('book.toml')) return { renderer: 'mdbook', root: posix.join(folder, 'src') };
    if (configuration('docusaurus.config.js', 'docusaurus.config.ts', 'docusaurus.config.mjs'))
      return { renderer: 'docusaurus', root: posix.join(folder, 'docs') };
    const hasGenerator =
      paths.namesIn(folder).some((one) => GENERATOR.test(one)) ||
      ['.vitepress', '.vuepress', 'layouts'].some((one) => paths.hasFolder(posix.join(folder, one)));
    if (hasGenerator) return { renderer: 'other', root: folder };
  }
  return { renderer: 'github', root: '.' };
}

const GENERATOR =
  /^(?:_config\.yml|_sidebar\.md|_quarto\.yml|hugo\.\w+|\.gitbook\.yaml|\.?(?:astro\.|eleventy|gatsby-|next\.).*js|mint\.json)$/;
