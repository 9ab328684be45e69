import { wordsOf } from '../../../language/terms.js';
import type { Surroundings } from '../../codebase.js';
import { Spellings } from '../../files/spellings.js';
import { nameAt, type Name } from '../../page/chain.js';
import { commandsIn } from './commands.js';
import { missingName, type StaleReference } from '../outcome.js';
import { speaksOfOthers } from '../../page/others.js';
import type { Page } from '../../page/page.js';

interface Flag extends Name {
  /** `command`: given to the project's own command. `entry`: documented in a list of flags. */
  readonly place: 'command' | 'entry' | 'prose';
}

/** Command-line flags that the project does not declare. */
export async function staleFlags(page: Page, project: Surroundings): Promise<StaleReference[]> {
  const all = [...inCommands(page, project), ...inProse(page, project)];
  if (all.length === 0) return [];
  const declared = await project.table.flags();
  const isDeclared = (flag: string): boolean =>
    /^--(?:help|version)$/.test(flag) || declared.has(flag) || declared.has(flag.replace(/^--no-/, '--'));
  const long = [...new Set(all.map(({ text }) => text))].filter((flag) => flag.startsWith('--'));
  const count = long.filter(isDeclared).length;
  // Where the parser spells out nearly all of the page's flags, a likely word in the code no longer vouches for one.
  const isSpeltOut = count >= 3 && count >= 0.75 * long.length;
  const isLikely = (flag: string): boolean =>
    isDeclared(flag) ||
    project.index.codeHolds(isSpeltOut ? flag : flag.replace(/^--(?:no-)?/, '')) ||
    (!isSpeltOut && isDerived(flag, project));
  // An example may declare a flag of its own, or give one to another command.
  const { text: source } = page.document;
  const examples = new Set(source.match(/(?<=['"])--[\w-]+(?=['"= ])/g));
  const mentioned = new Set(all.map(({ span }) => span.start));
  const ofOthers = new Set(
    [...source.matchAll(/(?<=\w )--[\w-]+/g)]
      .filter(({ index }) => !mentioned.has(index))
      .map(([flag]) => flag),
  );
  const missing = new Set(long.filter((flag) => !isLikely(flag) && !examples.has(flag)));
  const isOfProject =
    long.length - missing.size >= Math.max(declared.size > 0 ? 0 : 1, 0.6 * (long.length - 1));
  const spellings = new Spellings(declared);
  return all.flatMap(({ text, span, place }): StaleReference[] => {
    const message = place === 'command' ? `The project has no option "${text}".` : missingName(text);
    if (!text.startsWith('--')) {
      // Go's own parser takes either number of dashes.
      const lacksDash =
        declared.has(`-${text}`) && !declared.has(text) && project.manifests[0]?.family !== 'go';
      return lacksDash ? [{ span, message, replacement: `-${text}`, isGuess: place !== 'command' }] : [];
    }
    const isSlip = spellings.slipsOf(text).length > 0;
    if (
      !missing.has(text) ||
      (place !== 'command' && !isOfProject && !isSlip) ||
      (place === 'prose' && ofOthers.has(text))
    )
      return [];
    // Programs make flags as they run, and take more from plug-ins and from the reader's own tasks.
    const isGuess =
      place !== 'command' ||
      isDerived(text, project) ||
      !spellings.slipsOf(text).some((slip) => spellings.isSurelyFor(text, slip));
    return [{ span, message, replacement: spellings.nearestTo(text), isGuess }];
  });
}

/** Some parsers make `--dry-run` from `dryRun` or `dry_run`, and `--no-color` from `color`. */
function isDerived(flag: string, { index }: Surroundings): boolean {
  const name = flag.replace(/^--(?:no-)?/, '');
  const snake = wordsOf(name).join('_');
  const camel = name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  const spellings = [camel, snake, snake.toUpperCase(), camel.charAt(0).toUpperCase() + camel.slice(1)];
  return spellings.some((spelling) => index.hasName(spelling));
}

const FLAG = /(?<=^|[\s,[`])(?:--[a-z][\w-]*\w|-[a-z][a-z-]+[a-z])(?![\w*-])/g;
const INVOCATION =
  /(?<=^|[\n`]|&& |\| )[ \t]*(?:[$>] )?(?:\w+=\S* )*(?:npx |python3? -m |sudo |uvx |uv run )?([\w-]+) ((?:\\\r?\n|[^\n|;&#`'"$(]|'[^'\n]*'|"[^"\n]*")*)/dg;

function flagsIn(text: string, start: number, place: Flag['place']): Flag[] {
  return Array.from(text.matchAll(FLAG), (match) => ({
    ...nameAt(match[0], start + match.index),
    place,
  }));
}

function inCommands(page: Page, { manifests }: Surroundings): Flag[] {
  const commands = new Set(manifests.flatMap((manifest) => manifest.commands));
  return (commands.size === 0 ? [] : commandsIn(page)).flatMap(({ span }) => {
    const source = page.document.text.slice(span.start, span.end);
    const invocations = [...source.matchAll(INVOCATION)].filter((match) => commands.has(match[1]!));
    // What is quoted, or follows "--" or a command to run, is handed on.
    const own = (args: string): string =>
      args.replace(/'[^']*'|"[^"]*"|(?:^| )(?:--|-[xX]|-{0,2}exec\S*) .*/gs, (part) =>
        ' '.repeat(part.length),
      );
    const isHelp = commands.has(/^\s*usage:\s+([\w-]+)/im.exec(source)?.[1] ?? '');
    const listed = isHelp ? [...source.matchAll(/(?<=^ {1,8}(?:-\w, )?)--\S+/gm)] : [];
    return [
      ...invocations.flatMap((match) =>
        flagsIn(own(match[2]!), span.start + match.indices![2]![0], 'command'),
      ),
      ...listed.flatMap((match) =>
        flagsIn(match[0].replace(/[=[].*/, ''), span.start + match.index, 'entry'),
      ),
    ];
  });
}

function inProse(page: Page, project: Surroundings): Flag[] {
  const { text } = page.document;
  const directives = [...text.matchAll(/(?<=^ *\.\. (?:cmd)?option:: ).*/gm)].filter(({ index }) =>
    page.isAboutNowAt(index, true),
  );
  return [
    ...directives.flatMap((match) => flagsIn(match[0], match.index, 'entry')),
    ...page.lines.flatMap((line) => {
      const isEntry = line.before.length === 0 && /^(?:[\w ]{1,20}: )?`?--?\w/.test(line.marked);
      const codes = line.mentions.filter(
        (mention) => mention.kind === 'code' && mention.text.startsWith('-'),
      );
      if (!line.isAboutNow || codes.length === 0 || (!isEntry && speaksOfOthers(line, project))) return [];
      return codes.flatMap(({ span }, index) =>
        flagsIn(text.slice(span.start, span.end), span.start, isEntry && index === 0 ? 'entry' : 'prose'),
      );
    }),
  ];
}
