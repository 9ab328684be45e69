import { MaieuticError } from '../../core/errors.js';
import type { Mention } from '../../documents/document.js';
import { loadParser } from '../../syntax/parser.js';
import type { Family } from '../table/declaration.js';
import { blockOf } from './blocks.js';
import { exampleIn, type Example } from './statements.js';
import type { Page } from './page.js';

const GRAMMARS = { javascript: 'tsx', python: 'python', go: 'go' } as const;
const LONGEST_EXAMPLE = 20_000;

/** A block with no label counts as the project's language if it parses as that without a fault. */
export async function examplesOf(
  page: Page,
  family: Family,
  isMain: boolean,
  pause: () => Promise<void>,
): Promise<Map<Mention, Example>> {
  const examples = new Map<Mention, Example>();
  for (const mention of page.document.mentions.filter(({ kind }) => kind === 'code-block')) {
    await pause();
    const block = blockOf(mention, page.document.text);
    if (
      (block.family === undefined ? !isMain : block.family !== family) ||
      block.code.length > LONGEST_EXAMPLE
    )
      continue;
    const withTree = await loadParser(GRAMMARS[family]);
    try {
      withTree(
        block.code,
        (root) => (block.family || !root.hasError) && examples.set(mention, exampleIn(root, block.start)),
      );
    } catch (error) {
      if (!(error instanceof MaieuticError)) throw error;
    }
  }
  return examples;
}

/** Some examples show what goes wrong, or how it used to be done. */
export function isMeantToWork({ span, text }: Mention, page: Page): boolean {
  return (
    page.isAboutNowAt(span.start) &&
    !/^\s*Traceback|(?:#|\/\/)\W*(?:wrong|bad|incorrect|old|before|error|don't|deprecated)\b/im.test(text)
  );
}
