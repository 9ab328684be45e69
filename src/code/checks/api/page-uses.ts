import { posix } from 'node:path';
import { MaieuticError } from '../../../core/errors.js';
import type { Mention } from '../../../documents/document.js';
import { loadParser } from '../../../syntax/parser.js';
import type { StaleReference } from '../outcome.js';
import type { Line, Page } from '../../page/page.js';
import type { Surroundings } from '../../codebase.js';
import type { Manifest } from '../../files/manifests.js';
import { isFileName } from '../../files/kinds.js';
import type { Family } from '../../table/declaration.js';
import { blockOf } from '../../page/blocks.js';
import { chainAt, isCall, type Chain } from '../../page/chain.js';
import { exampleIn, type Example, type Statement } from '../../page/example.js';
import { sphinxUses, type SphinxUse } from '../../page/sphinx.js';
import { Follower } from './follower.js';
import type { Reached } from './scope.js';

/** Holds a page's examples, dotted names and signatures against what the project declares. */
export async function checkUses(page: Page, project: Surroundings): Promise<StaleReference[]> {
  const families = familiesOf(project);
  const stale: StaleReference[] = [];
  for (const family of families) {
    const isMain = family === families[0];

    const examples = await examplesOf(page, family, isMain, project);
    const made = new Set([...examples.values()].flatMap((example) => example.made));
    const follower = new Follower(family, made, project);
    for (const [block, example] of examples) {
      await project.pause();
      await followExample(example, block, follower, page);
    }
    follower.scope.enterProse();
    const described = family === 'python' ? sphinxUses(page.document.text) : [];
    for (const use of described) {
      await project.pause();
      const isDocumented =
        use.isRole &&
        [use.chain.root, ...use.chain.steps].some(
          (step) => !isCall(step) && describedOnly(project).has(step.text),
        );
      if (!isDocumented && page.isAboutNowAt(use.span.start, use.isEntry)) await followSphinx(use, follower);
    }
    for (const line of isMain
      ? page.lines.filter(({ isAboutNow, sentence }) => isAboutNow && !MADE_UP.test(sentence.text))
      : []) {
      for (const { chain, isSignature } of chainsIn(line, page)) {
        await project.pause();
        await follower.follow(chain, isSignature ? 'signature' : 'mention');
      }
    }
    stale.push(...follower.stale);
  }
  return stale;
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
const GRAMMARS = { javascript: 'tsx', python: 'python', go: 'go' } as const;
const LONGEST_EXAMPLE = 20_000;

/** A block with no label counts as the project's language if it parses as that without a fault. */
async function examplesOf(
  page: Page,
  family: Family,
  isMain: boolean,
  project: Surroundings,
): Promise<Map<Mention, Example>> {
  const examples = new Map<Mention, Example>();
  for (const mention of page.document.mentions.filter(({ kind }) => kind === 'code-block')) {
    await project.pause();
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

async function followExample(
  { statements }: Example,
  { span, text }: Mention,
  follower: Follower,
  page: Page,
): Promise<void> {
  // Some examples show what goes wrong, or how it used to be done.
  const isChecked =
    page.isAboutNowAt(span.start) &&
    !/^\s*Traceback|(?:#|\/\/)\W*(?:wrong|bad|incorrect|old|before|error|don't|deprecated)\b/im.test(text);
  for (const { value, binds, until, relation } of statements) {
    const reached = value ? await follower.follow(value, isChecked ? 'example' : null) : 'foreign';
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
        until: until ?? span.end,
      });
  }
}

/** A manual may describe an interface that no class declares, and roles then lead to that description. */
function describedOnly({ index, table }: Surroundings): Set<string> {
  return table.once('described', () => {
    const names = index
      .all()
      .flatMap(({ isProse, text }) =>
        isProse ? Array.from(text.matchAll(/class:: (\w+)/g), (match) => match[1]!) : [],
      );
    return new Set(
      names.filter(
        (name) =>
          !index
            .filesWith(name, (file) => file.hasSettings)
            .some(({ text }) => text.includes(`class ${name}`)),
      ),
    );
  });
}

/** What is constructed and awaited gives something else. A context manager mostly gives itself, and a subclass has what its base has and more. */
function related(reached: Reached, relation: Statement['relation']): Reached {
  if (typeof reached === 'string') return reached;
  if (relation === 'awaited') return reached.kind === 'instance' && reached.isSure ? 'unknown' : reached;
  if (relation === 'entered') return reached.kind === 'instance' ? { ...reached, isSure: false } : 'unknown';
  return reached.kind === 'type' ? { ...reached, isSure: false, isExtended: true } : 'unknown';
}

async function followSphinx(
  { within, chain, isEntry, isRole }: SphinxUse,
  follower: Follower,
): Promise<unknown> {
  const manner = isEntry ? 'signature' : 'mention';
  const { resolver } = follower;
  if (chain.steps.some((step) => !isCall(step)) && resolver.imported(chain.root.text, 'python'))
    return follower.follow({ ...chain, isImport: true }, manner);
  const [root, ...steps] = within;
  // `http.cookies` is the standard library's, even in a package that has a module `http`.
  if (isRole && chain.steps.length > 0 && /^[a-z]/.test(chain.root.text)) return;
  const owner = root ? await follower.follow({ root, steps, isImport: true }, null) : 'unknown';
  const isWithin =
    typeof owner !== 'string' &&
    (!isRole || (await resolver.member(owner, chain.root.text))?.kind !== 'absent');
  if (isWithin) return follower.follow(chain, manner, owner);
  return owner !== 'foreign' && (isEntry || /^[A-Z]/.test(chain.root.text)) && follower.follow(chain, manner);
}

/** The dotted names and calls in a sentence's inline code, and the signature that a heading or an entry opens with. */
function chainsIn(line: Line, { document }: Page): { chain: Chain; isSignature: boolean }[] {
  const { sentence, mentions, before } = line;
  const codes = mentions.filter(({ kind }) => kind === 'code');
  const spans =
    sentence.role === 'heading' && !line.marked.startsWith('`')
      ? [sentence.span, ...codes.map(({ span }) => span)]
      : codes.map(({ span }) => span);
  return spans.flatMap((span, index) => {
    const source = document.text.slice(span.start, span.end);
    // A role says itself what it names.
    if (source.startsWith(':') || document.text[span.start - 1] === '}') return [];
    const opening = /^(?:`+|<code>)?(?:new |await |@|\.(?=\w+\())?/.exec(source)![0];
    const chain = chainAt(source.slice(opening.length), span.start + opening.length);
    const rest = chain ? document.text.slice(chain.end, span.end) : '';
    if (!chain || chain.steps.length === 0 || !/^(?:`*$|<| ?(?:=|->|[:;⇒→]))/.test(rest)) return [];
    const written = document.text.slice(chain.root.span.start, chain.end);
    if (isFileName(written)) return [];
    const isOpening = index === 0 && before.length === 0 && span.start <= sentence.span.start + 2;
    return [
      {
        chain,
        isSignature:
          isOpening &&
          sentence.role !== 'cell' &&
          (sentence.role === 'heading' || /^`[^`]+`(?:$|:| [-–—:])/.test(line.marked)),
      },
    ];
  });
}
