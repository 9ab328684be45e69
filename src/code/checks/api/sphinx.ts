import type { Surroundings } from '../../codebase.js';
import { wordsOf } from '../../../language/terms.js';
import { isSlip } from '../../files/spellings.js';
import { isCall, type Chain } from '../../page/chain.js';
import type { Page } from '../../page/page.js';
import { sphinxUses, type SphinxUse } from '../../page/sphinx.js';
import { LOCAL } from '../../table/declaration.js';
import { missingName } from '../outcome.js';
import type { Follower } from './follower.js';

/** Follows the Python objects that a page's roles and directives name. */
export async function followSphinxUses(page: Page, follower: Follower, project: Surroundings): Promise<void> {
  for (const use of sphinxUses(page.document.text)) {
    await project.pause();
    if (!page.isAboutNowAt(use.span.start, use.isEntry) || (await namesInterface(use, project))) continue;
    await followUse(use.isRole ? fromDescription(use, project) : use, follower);
    checkBareName(use, follower);
  }
}

/** The classes that the manual describes in its own words. */
function describedIn({ index, table }: Surroundings): ReadonlySet<string> {
  return table.once('described', () => {
    const manual = index.all().filter(({ isProse }) => isProse);
    return new Set(
      manual.flatMap(({ text }) =>
        Array.from(text.matchAll(/\bclass:: (?:\w+\.)*(\w+)/g), (match) => match[1]!),
      ),
    );
  });
}

/** A manual may describe an interface that no class of the product declares, and roles then lead to that description. */
async function namesInterface(
  { chain, isRole, isEntry }: SphinxUse,
  project: Surroundings,
): Promise<boolean> {
  const { index, table } = project;
  for (const step of isRole || isEntry ? [chain.root, ...chain.steps] : []) {
    // A description of what the code has no word for is itself stale.
    if (isCall(step) || !describedIn(project).has(step.text) || (isEntry && !index.hasName(step.text)))
      continue;
    if (!(await table.typesNamed(step.text, 'python')).some(({ owner }) => owner !== LOCAL)) return true;
  }
  return false;
}

/** A role leads to a class's description, whichever module that is filed under. */
function fromDescription(use: SphinxUse, project: Surroundings): SphinxUse {
  const { root, steps } = use.chain;
  const at = steps.findIndex((step) => !isCall(step) && describedIn(project).has(step.text));
  const described = steps[at];
  if (!described || isCall(described) || !project.table.python.fileOf(root.text)) return use;
  const chain: Chain = { root: described, steps: steps.slice(at + 1) };
  return { ...use, within: [], chain };
}

/** A name of several words with no owner, which the code lacks although it has one much like it. */
function checkBareName(
  { chain: { root, steps } }: SphinxUse,
  { inquiry: { made, project, suspicions } }: Follower,
): void {
  const { text, span } = root;
  if (steps.some((step) => !isCall(step)) || !/^[A-Z].*[a-z]/.test(text) || wordsOf(text).length < 3) return;
  const replacement =
    made.has(text) || project.index.hasName(text) ? undefined : project.table.spellings.nearestTo(text);
  if (replacement && (isSlip(text, replacement) || replacement.startsWith(text)))
    suspicions.add([{ span, message: missingName(text), replacement, isGuess: true }]);
}

async function followUse(
  { within, chain, isEntry, isRole }: SphinxUse,
  follower: Follower,
): Promise<unknown> {
  const manner = isEntry ? 'signature' : 'mention';
  const { resolver } = follower.inquiry;
  if (chain.steps.some((step) => !isCall(step)) && resolver.imported(chain.root.text, 'python'))
    return follower.follow({ ...chain, isImport: true }, manner);
  const [root, ...steps] = within;
  // A manual that names no module puts methods under their class alone.
  const owner = root
    ? await follower.follow(
        { root, steps, isImport: !/^[A-Z]/.test(root.text) || !!resolver.imported(root.text, 'python') },
        null,
      )
    : 'unknown';
  if (isRole && chain.steps.length > 0 && /^[a-z]/.test(chain.root.text)) {
    // `http.cookies` is the standard library's, even in a package that has a module `http`, unless that has `cookies`.
    const start = { ...chain, steps: chain.steps.slice(0, 1) };
    const isOwn =
      typeof owner !== 'string' && typeof (await follower.follow(start, null, owner)) !== 'string';
    return isOwn && follower.follow(chain, manner, owner);
  }
  const isWithin =
    typeof owner !== 'string' &&
    (!isRole || (await resolver.member(owner, chain.root.text))?.kind !== 'absent');
  if (isWithin) return follower.follow(chain, manner, owner);
  return owner !== 'foreign' && (isEntry || /^[A-Z]/.test(chain.root.text)) && follower.follow(chain, manner);
}
