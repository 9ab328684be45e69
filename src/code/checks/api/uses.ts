import type { Mention } from '../../../documents/document.js';
import type { Surroundings } from '../../codebase.js';
import { isCall } from '../../page/chain.js';
import type { Example, Statement } from '../../page/statements.js';
import { examplesOf, isMeantToWork } from '../../page/examples.js';
import { chainsIn, keywordsIn } from '../../page/inline.js';
import type { Page } from '../../page/page.js';
import type { Family } from '../../table/declaration.js';
import type { StaleReference } from '../outcome.js';
import { wrongOverride } from './arguments.js';
import { Follower } from './follower.js';
import { strayOption } from './options.js';
import { Resolver } from './resolver.js';
import type { Reached } from './scope.js';
import { followSphinxUses } from './sphinx.js';
import { Suspicions } from './suspicions.js';
import { misnamedVariables } from './variables.js';

/** Holds a page's examples, dotted names and signatures against what the project declares. */
export async function checkUses(page: Page, project: Surroundings): Promise<StaleReference[]> {
  const stale: StaleReference[][] = [];
  for (const [rank, family] of familiesOf(project).entries()) {
    const examples = await examplesOf(page, family, rank === 0, project.pause);
    const made = new Set([...examples.values()].flatMap((example) => example.made));
    const suspicions = new Suspicions();
    const follower = new Follower({ family, made, project, resolver: new Resolver(project), suspicions });
    for (const [block, example] of examples) {
      await project.pause();
      await followExample(example, block, follower, page);
    }
    follower.scope.enterProse();
    if (family === 'python') await followSphinxUses(page, follower, project);
    if (rank === 0) await followProse(page, follower);
    stale.push(suspicions.standing(), await misnamedVariables(examples, family, page, project));
  }
  return stale.flat();
}

/** The languages of the packages that hold the document, or else that of the project; the one with the most files first. */
function familiesOf({ manifests, table }: Surroundings): Family[] {
  const nearest = manifests.filter(({ folder }) => folder === manifests[0]?.folder);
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

async function followProse(page: Page, follower: Follower): Promise<void> {
  const { family, project } = follower.inquiry;
  for (const line of page.lines) {
    if (!line.isAboutNow || MADE_UP.test(line.sentence.text)) continue;
    for (const { chain, isSignature } of chainsIn(line, page)) {
      await project.pause();
      await follower.follow(chain, isSignature ? 'signature' : 'mention');
    }
    for (const chain of family === 'python' ? keywordsIn(line, page) : [])
      await follower.follow(chain, 'mention');
  }
}

async function followExample(
  { statements, objects }: Example,
  block: Mention,
  follower: Follower,
  page: Page,
): Promise<void> {
  const { project, resolver, suspicions } = follower.inquiry;
  const isChecked = isMeantToWork(block, page);
  for (const { value, binds, until, relation, methods } of statements) {
    const reached = value ? await follower.follow(value, isChecked ? 'example' : null) : 'foreign';
    if (isChecked && typeof reached !== 'string' && reached.kind === 'type')
      for (const method of methods ?? [])
        suspicions.add(wrongOverride(method, await resolver.member(reached, method.name.text)));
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
  for (const keys of isChecked ? objects : []) suspicions.add(await strayOption(keys, project));
}

/** What is constructed and awaited gives something else. A context manager mostly gives itself, and a subclass has what its base has and more. */
function related(reached: Reached, relation: Statement['relation']): Reached {
  if (typeof reached === 'string') return reached;
  if (relation === 'awaited') return reached.kind === 'instance' && reached.isSure ? 'unknown' : reached;
  if (relation === 'entered') return reached.kind === 'instance' ? { ...reached, isSure: false } : 'unknown';
  return reached.kind === 'type' ? { ...reached, isSure: false, isExtended: true } : 'unknown';
}
