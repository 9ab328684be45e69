import type { Surroundings } from '../../codebase.js';
import { isCall } from '../../page/chain.js';
import type { Page } from '../../page/page.js';
import { sphinxUses, type SphinxUse } from '../../page/sphinx.js';
import { LOCAL } from '../../table/declaration.js';
import type { Follower } from './follower.js';

/** Follows the Python objects that a page's roles and directives name. */
export async function followSphinxUses(page: Page, follower: Follower, project: Surroundings): Promise<void> {
  for (const use of sphinxUses(page.document.text)) {
    await project.pause();
    if (page.isAboutNowAt(use.span.start, use.isEntry) && !(await namesInterface(use, project)))
      await followUse(use, follower);
  }
}

/** A manual may describe an interface that no class of the product declares, and roles then lead to that description. */
async function namesInterface(
  { chain, isRole, isEntry }: SphinxUse,
  { index, table }: Surroundings,
): Promise<boolean> {
  const described = table.once('described', () => {
    const manual = index.all().filter(({ isProse }) => isProse);
    return new Set(
      manual.flatMap(({ text }) =>
        Array.from(text.matchAll(/\bclass:: (?:\w+\.)*(\w+)/g), (match) => match[1]),
      ),
    );
  });
  for (const step of isRole || isEntry ? [chain.root, ...chain.steps] : []) {
    // A description of what the code has no word for is itself stale.
    if (isCall(step) || !described.has(step.text) || (isEntry && !index.hasName(step.text))) continue;
    if (!(await table.typesNamed(step.text, 'python')).some(({ owner }) => owner !== LOCAL)) return true;
  }
  return false;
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
  const owner = root ? await follower.follow({ root, steps, isImport: true }, null) : 'unknown';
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
