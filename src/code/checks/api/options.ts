// What a call passes by name: the keys of an object of options, events and other strings.
import { termsOf, wordsOf } from '../../../language/terms.js';
import { isPlaceholder } from '../../page/others.js';
import { missingName, type StaleReference } from '../outcome.js';
import type { Surroundings } from '../../codebase.js';
import { isMisspelt, standingOut } from '../../files/spellings.js';
import { STANDARD_EVENTS, STANDARD_OPTIONS } from '../../table/standard.js';
import type { Declared } from '../../table/table.js';
import { nameAt, type Call, type Name } from '../../page/chain.js';
import type { Thing } from './thing.js';

const OPTIONS = /(?:opts?|options|config(?:uration)?|settings)$|^$/i;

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
    const unknown = isOptions ? await unknownAmong(keys, table) : [];
    for (const { text, span } of unknown) {
      const replacement = standingOut(text, await table.slipsOf(text));
      // A plain word such as `option` may stand for any.
      const isGuess =
        !replacement || !thing.isSure || (wordsOf(text).length < 2 && !isMisspelt(text, replacement));
      if (replacement || unknown.length === 1)
        stale.push({ span, message: missingName(text), replacement, isGuess });
    }
  }
  return stale;
}

async function unknownAmong(keys: readonly Name[], table: Surroundings['table']): Promise<Name[]> {
  const unknown: Name[] = [];
  for (const key of keys)
    if (!STANDARD_OPTIONS.has(key.text) && !(await table.hasProperty(key.text))) unknown.push(key);
  return unknown;
}

/** A first argument such as the name of a hook, a letter from a string that the product has. */
export async function misspeltString(
  { args: [first] }: Call,
  { index, table }: Surroundings,
): Promise<StaleReference[]> {
  const text = /^(['"])(\w{8,})\1$/.exec(first?.value.text ?? '')?.[2];
  if (!first || !text || wordsOf(text).length < 2 || index.hasName(text) || isPlaceholder(text)) return [];
  const replacement = standingOut(text, await table.slipsOf(text));
  if (
    !replacement ||
    wordsOf(text).join() === wordsOf(replacement).join() ||
    !(await table.hasString(replacement))
  )
    return [];
  return [
    {
      span: nameAt(text, first.value.span.start + 1).span,
      message: missingName(text),
      replacement,
      isGuess: true,
    },
  ];
}

/** Whatever an object is given to, several keys that are distinctly the product's make it one of its options. */
export async function strayOption(keys: readonly Name[], { table }: Surroundings): Promise<StaleReference[]> {
  const isCompound = ({ text }: Name): boolean => wordsOf(text).length > 1;
  if (keys.length < 4 || keys.filter(isCompound).length < 3) return [];
  const [stray, other] = await unknownAmong(keys, table);
  if (!stray || other || isPlaceholder(stray.text)) return [];
  const replacement = table.spellings.nearestTo(stray.text);
  return [{ span: stray.span, message: missingName(stray.text), replacement, isGuess: true }];
}

/**
 * The name in `on('name', …)`, if neither the product, nor Node.js, nor the page has it. Unless the emitter `isOwn`,
 * it must be another form of an event that exists, as `closed` is of `close`.
 */
export async function unknownEvent(
  method: string,
  { args }: Call,
  isOwn: boolean,
  made: ReadonlySet<string>,
  { table }: Surroundings,
): Promise<StaleReference[]> {
  const written = /^(?:on|once|addListener|addEventListener)$/.test(method) ? args[0]?.value : undefined;
  const event = /^['"]([a-z]\w+)['"]$/.exec(written?.text ?? '')?.[1];
  if (!written || !event || STANDARD_EVENTS.has(event) || made.has(event) || (await table.hasString(event)))
    return [];
  const stems = termsOf(event).join();
  const replacement = [...STANDARD_EVENTS].find((other) => termsOf(other).join() === stems);
  if (!isOwn && !(replacement && (await table.hasString(replacement)))) return [];
  const message = `The project's code has no event "${event}".`;
  return [{ span: nameAt(event, written.span.start + 1).span, message, replacement, isGuess: true }];
}
