// What JavaScript passes by name: the keys of an object of options, and events.
import { missingName, type StaleReference } from '../outcome.js';
import type { Surroundings } from '../../codebase.js';
import { standingOut } from '../../files/spellings.js';
import { STANDARD_EVENTS, STANDARD_OPTIONS } from '../../table/standard.js';
import type { Declared } from '../../table/table.js';
import { nameAt, type Call, type Name } from '../../page/chain.js';
import type { Thing } from './thing.js';

const OPTIONS = /(?:opts?|options|config|settings)$|^$/i;

/** Keys of an object of options that the product never reads. They may be handed on to a dependency. */
export async function unknownOptions(
  { args }: Call,
  thing: Thing,
  callees: readonly Declared[],
  { table }: Surroundings,
): Promise<StaleReference[]> {
  const stale: StaleReference[] = [];
  for (const [index, { keys = [] }] of args.entries()) {
    const parameters = callees.flatMap((callee) => callee.parameters?.[index] ?? []);
    const isOptions =
      thing.kind === 'module' ||
      parameters.some(
        ({ name, kind, type }) => kind === 'plain' && (OPTIONS.test(name) || OPTIONS.test(type ?? '?')),
      );
    const unknown: Name[] = [];
    for (const key of isOptions ? keys : [])
      if (!STANDARD_OPTIONS.has(key.text) && !(await table.uses(key.text))) unknown.push(key);
    for (const { text, span } of unknown) {
      const replacement = standingOut(text, await table.slipsOf(text));
      const isGuess = !replacement || !thing.isSure;
      if (replacement || unknown.length === 1)
        stale.push({ span, message: missingName(text), replacement, isGuess });
    }
  }
  return stale;
}

/** The name in `on('name', …)`, if neither the product, nor Node.js, nor the page has it. */
export async function unknownEvent(
  method: string,
  { args }: Call,
  made: ReadonlySet<string>,
  { table }: Surroundings,
): Promise<StaleReference[]> {
  const written = /^(?:on|once|addListener|addEventListener)$/.test(method) ? args[0]?.value : undefined;
  const event = /^['"]([a-z]\w+)['"]$/.exec(written?.text ?? '')?.[1];
  if (!written || !event || STANDARD_EVENTS.has(event) || made.has(event) || (await table.hasEvent(event)))
    return [];
  const message = `The project's code has no event "${event}".`;
  return [{ span: nameAt(event, written.span.start + 1).span, message, isGuess: true }];
}
