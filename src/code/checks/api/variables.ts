import type { Mention } from '../../../documents/document.js';
import { wordsOf } from '../../../language/terms.js';
import type { Surroundings } from '../../codebase.js';
import { isSlip } from '../../files/spellings.js';
import type { Name } from '../../page/chain.js';
import type { Example } from '../../page/statements.js';
import { isMeantToWork } from '../../page/examples.js';
import type { Page } from '../../page/page.js';
import type { Family } from '../../table/declaration.js';
import type { StaleReference } from '../outcome.js';

/** An example with more is a listing. */
const MOST_UNUSED = 50;

/**
 * An example that binds `error` and never uses it, and then uses `err`, which nothing binds. Examples are fragments, so
 * neither says anything alone.
 */
export async function misnamedVariables(
  examples: ReadonlyMap<Mention, Example>,
  family: Family,
  page: Page,
  { table }: Surroundings,
): Promise<StaleReference[]> {
  const { text: source } = page.document;
  const lasting = new Set(
    [...examples.values()].flatMap(({ statements }) =>
      statements.flatMap(({ binds, until }) => (!until && binds) || []),
    ),
  );
  const stale: StaleReference[] = [];
  for (const [block, { statements, variables }] of examples) {
    if (family === 'go' || !isMeantToWork(block, page)) continue;
    const bound = new Map(
      statements.flatMap((one) => (one.binds && one.relation !== 'extends' ? [[one.binds, one]] : [])),
    );
    const counts = new Map<string, number>();
    for (const { text } of variables) counts.set(text, (counts.get(text) ?? 0) + 1);
    const unused = variables
      .filter(({ text }) => bound.has(text) && counts.get(text) === 1)
      .slice(0, MOST_UNUSED);
    for (const used of unused.length > 0 ? variables : []) {
      if (bound.has(used.text) || lasting.has(used.text) || used.text in globalThis || !isValue(used, source))
        continue;
      const meant = unused.find(
        ({ text, span }) =>
          span.start < used.span.start &&
          used.span.start < (bound.get(text)!.until ?? Infinity) &&
          // In `const file = files[0]` one is made from the other.
          (bound.get(text)!.until !== undefined || source.slice(span.end, used.span.start).includes('\n')) &&
          areAlike(used.text, text, bound.get(text)!.until !== undefined),
      );
      // The example may leave out the import of a module, or of something of the project's.
      if (!meant || (family === 'python' && (await table.isImportable(used.text)))) continue;
      const message = `This example defines "${meant.text}" and never uses it, but uses "${used.text}", which it does not define.`;
      stale.push({ span: used.span, message, isGuess: true });
    }
  }
  return stale;
}

/** An argument or an owner, unlike a function that is called, a member or a keyword. */
function isValue({ text, span }: Name, source: string): boolean {
  return (
    /^[a-z]/.test(text) &&
    !/(?:\.|\bas |\bfor |[:>] ?)$/.test(source.slice(Math.max(0, span.start - 4), span.start)) &&
    /^[.,)]/.test(source.charAt(span.end))
  );
}

/** `req` and `request`, `stream` and `send_stream`, or a mistyping. A `user` may be an item of `users` that a later block takes out. */
function areAlike(a: string, b: string, isParameter: boolean): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (short.length < 3 || (long === `${short}s` && !isParameter) || /\d$/.test(long) || /^[A-Z]/.test(b))
    return false;
  const words = wordsOf(long);
  return isSlip(a, b) || (words.length === 1 ? long.startsWith(short) : words.at(-1) === short);
}
