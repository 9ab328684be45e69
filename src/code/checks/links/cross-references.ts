import { posix } from 'node:path';
import type { StaleReference } from '../outcome.js';
import type { Page } from '../../page/page.js';
import type { Surroundings } from '../../codebase.js';
import { Spellings, standingOut } from '../../files/spellings.js';
import { nameAt } from '../../page/chain.js';
import { siteOf } from './site.js';

const ROLE = /(?<![\w:`])[:{](ref|doc)[:}]`(?:[^`<]{1,200}<)?([\w/.-]+)>?`/dg;

/** Sphinx's `:ref:` and `:doc:`. With intersphinx a target may be another project's, so then only a near miss counts. */
export function staleCrossReferences({ document }: Page, project: Surroundings): StaleReference[] {
  const { renderer, root } = siteOf(project.name, project);
  const settings = project.index.fileNamed(posix.join(root, 'conf.py'))?.text ?? '';
  if (renderer !== 'sphinx' || settings.includes('autosectionlabel')) return [];
  const isLinkedOut = settings.includes('intersphinx');
  const { labels, pages } = project.table.once(`sphinx ${root}`, () => targetsUnder(root, project));
  return [...document.text.matchAll(ROLE)].flatMap((match) => {
    const { text, span } = nameAt(match[2]!, match.indices![2]![0]);
    const isPage = match[1] === 'doc';
    const target = isPage
      ? posix.join(root, posix.resolve('/', posix.relative(root, posix.dirname(project.name)), text))
      : text.toLowerCase();
    const known = isPage ? pages : labels;
    if (known.has(target) || /^(?:genindex|modindex|search)$/.test(text)) return [];
    const replacement = standingOut(target, known.slipsOf(target));
    if (isLinkedOut && !replacement && !(isPage && /^[./]/.test(text))) return [];
    const message = `The manual has no ${isPage ? 'page' : 'label'} "${target}".`;
    // An extension may make pages and labels as the manual is built.
    return [{ span, message, isGuess: isPage || !replacement, ...(!isPage && { replacement }) }];
  });
}

/** Labels may stand in docstrings too. */
function targetsUnder(root: string, { index, paths }: Surroundings): Record<'labels' | 'pages', Spellings> {
  const labels = index
    .all()
    .flatMap(({ text }) =>
      Array.from(
        text.matchAll(/\.\. _`?([^:`\n]{1,100})`?:|^\(([\w.-]+)\)=|^ *:(?:name|label): (\S+)/gm),
        (match) => match.slice(1).join('').toLowerCase(),
      ),
    );
  const pages = paths.all.filter((path) => root === '.' || path.startsWith(`${root}/`));
  return {
    labels: new Spellings(labels),
    pages: new Spellings(pages.map((path) => path.replace(/\.\w+$/, ''))),
  };
}
