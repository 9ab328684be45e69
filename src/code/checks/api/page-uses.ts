import { posix } from 'node:path';
import type { Mention } from '../../../documents/document.js';
import type { Surroundings } from '../../codebase.js';
import type { Manifest } from '../../files/manifests.js';
import { isCall } from '../../page/chain.js';
import type { Example, Statement } from '../../page/example.js';
import { examplesOf, isMeantToWork } from '../../page/examples.js';
import { chainsIn, keywordsIn } from '../../page/inline.js';
import type { Page } from '../../page/page.js';
import type { Family } from '../../table/declaration.js';
import type { StaleReference } from '../outcome.js';
import { Follower } from './follower.js';
import { strayOption } from './options.js';
import type { Reached } from './scope.js';
import { followSphinxUses } from './sphinx.js';
import { misnamedVariables } from './variables.js';

/** Holds a page's examples, dotted names and signatures against what the project declares. */
export async function checkUses(page: Page, project: Surroundings): Promise<StaleReference[]> {
  const families = familiesOf(project);
  const stale: StaleReference[][] = [];
  for (const family of families) {
    const isMain = family === families[0];

    const examples = await examplesOf(page, family, isMain, project.pause);
    const made = new Set([...examples.values()].flatMap((example) => example.made));
    const follower = new Follower(family, made, project);
    for (const [block, example] of examples) {
      await project.pause();
      await followExample(example, block, follower, page);
    }
    follower.scope.enterProse();
    if (family === 'python') await followSphinxUses(page, follower, project);
    for (const line of isMain
      ? page.lines.filter(({ isAboutNow, sentence }) => isAboutNow && !MADE_UP.test(sentence.text))
      : []) {
      for (const { chain, isSignature } of chainsIn(line, page)) {
        await project.pause();
        await follower.follow(chain, isSignature ? 'signature' : 'mention');
      }
      for (const chain of family === 'python' ? keywordsIn(line, page) : [])
        await follower.follow(chain, 'mention');
    }
    stale.push(follower.stale, await misnamedVariables(examples, family, page, project));
    for (const [block, { objects }] of examples)
      for (const keys of isMeantToWork(block, page) ? objects : [])
        stale.push(await strayOption(keys, project));
  }
  return stale.flat();
}

/** The languages of the packages that hold the document, or else that of the project; the one with the most files first. */
function familiesOf({ manifests, table }: Surroundings): Family[] {
  const folderOf = (manifest?: Manifest): string => posix.dirname(manifest?.file.name ?? '');
  const nearest = manifests.filter((manifest) => folderOf(manifest) === folderOf(manifests[0]));
  const used = (['python', 'go', 'javascript'] as const)
    .filter((family) => table.filesOf(family).length > 0)
    .sort((a, b) => table.filesOf(b).length - table.filesOf(a).length);
  const packaged = used.filter((family) => nearest.some((manifest) => manifest.family === family));
  // A package.json beside other code is often only for its tools.
  return [
    ...new Set([
      ...(packaged.includes('javascript') || packaged.length === 0 ? used.slice(0, 1) : []),
      ...packaged,
    ]),
  ];
}

const MADE_UP = /\b(?:might|would|could) be\b/;

async function followExample(
  { statements }: Example,
  block: Mention,
  follower: Follower,
  page: Page,
): Promise<void> {
  const isChecked = isMeantToWork(block, page);
  for (const { value, binds, until, relation, methods } of statements) {
    const reached = value ? await follower.follow(value, isChecked ? 'example' : null) : 'foreign';
    if (methods && isChecked && typeof reached !== 'string') await follower.checkOverrides(reached, methods);
    const kind =
      until !== undefined
        ? 'parameter'
        : value?.isImport && !value.steps.some(isCall)
          ? 'import'
          : 'variable';
    if (binds)
      follower.scope.bind(binds, {
        reached: relation ? related(reached, relation) : reached,
        kind,
        until: until ?? block.span.end,
      });
  }
}

/** What is constructed and awaited gives something else. A context manager mostly gives itself, and a subclass has what its base has and more. */
function related(reached: Reached, relation: Statement['relation']): Reached {
  if (typeof reached === 'string') return reached;
  if (relation === 'awaited') return reached.kind === 'instance' && reached.isSure ? 'unknown' : reached;
  if (relation === 'entered') return reached.kind === 'instance' ? { ...reached, isSure: false } : 'unknown';
  return reached.kind === 'type' ? { ...reached, isSure: false, isExtended: true } : 'unknown';
}
