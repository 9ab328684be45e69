import type { Mention } from '../../../documents/document.js';
import type { Surroundings } from '../../codebase.js';
import { Spellings } from '../../files/spellings.js';
import { nameAt } from '../../page/chain.js';
import type { StaleReference } from '../outcome.js';
import type { Page } from '../../page/page.js';

/** The code blocks and inline code in which a page tells its readers what to run today. */
export function commandsIn(page: Page): Mention[] {
  const inline = page.lines
    .filter((line) => line.isAboutNow && !/\b(?:like|example|such as|your)\b/i.test(line.sentence.text))
    .flatMap(({ mentions }) => mentions.filter(({ kind }) => kind === 'code'));
  const blocks = page.document.mentions.filter(
    ({ kind, span }) => kind === 'code-block' && page.isAboutNowAt(span.start),
  );
  return [...inline, ...blocks];
}

const RUN =
  /(?<=^(?:`*|<code>|[ \t]*)(?:[$>] )?|&& )(?:npm|pnpm|yarn) run(?:-script)? (?:-s |--silent )?(\w[\w:.-]*\w)(?![\w:<*-])/dgm;

/** Scripts that a page runs and no package.json has. */
export function staleScripts(page: Page, { manifests, name }: Surroundings): StaleReference[] {
  const { text } = page.document;
  const packages = manifests.filter(({ file }) => file.name.endsWith('package.json'));
  // The document may speak of a package that its readers make.
  if (!packages[0] || /\b(?:npm|pnpm|yarn) (?:init|create)\b/.test(text)) return [];
  const scripts = packages.flatMap((manifest) => manifest.scripts);
  const known = new Set([...scripts, ...(text.match(/(?<=")[\w:.-]+(?=":)/g) ?? [])]);
  const spellings = new Spellings(scripts);
  const { file } = packages[0];
  // Away from the project's root it may be the script of a template, or of the reader's package.
  const isGuess = /\bcd \w/.test(text) || name.includes('/');
  const start = Math.max(0, file.text.indexOf('"scripts"'));
  return commandsIn(page)
    .flatMap(({ span }) =>
      Array.from(text.slice(span.start, span.end).matchAll(RUN), (match) =>
        nameAt(match[1]!, span.start + match.indices![1]![0]),
      ),
    )
    .filter((script) => !known.has(script.text))
    .map((script) => ({
      span: script.span,
      message: `${file.name} has no script "${script.text}".`,
      replacement: spellings.nearestTo(script.text),
      isGuess,
      related: { file, span: { start, end: start + '"scripts"'.length } },
    }));
}
