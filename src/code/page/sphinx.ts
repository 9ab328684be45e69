import type { Span } from '../../core/places.js';
import { chainAt, isCall, nameAt, namesAt, type Chain, type Name } from './chain.js';

/** A Python object that a Sphinx role or directive names. */
export interface SphinxUse {
  /** The module and class that it stands in. */
  readonly within: readonly Name[];
  readonly chain: Chain;
  /** A directive documents the object, and its parentheses hold a signature. */
  readonly isEntry: boolean;
  /** A role may also lead to another project. */
  readonly isRole: boolean;
  readonly span: Span;
}

const OBJECTS =
  'func|function|class|meth|method|classmethod|staticmethod|attr|attribute|property|data|exc|exception|decorator|mod|module|currentmodule';
const USE = new RegExp(
  String.raw`^(?<indent>[ \t]*)(?:\.\. |\x60{3,}\{)(?:py:)?(?<auto>auto)?(?<directive>${OBJECTS})(?:::|\}) +(?:async +)?(?=\S)` +
    String.raw`|(?<![\w:])[:{](?:py:)?(?:${OBJECTS})[:}]\x60(?:[^\x60<]{1,200}<)?~?\.?(?=\w)` +
    String.raw`|^(?<indent2>)::: (?=\w+\.)|^(?<outdent>[ \t]*)(?=\S)`,
  'gm',
);

/** In reStructuredText and in MyST. The `::: name` of mkdocstrings counts too. */
export function sphinxUses(text: string): SphinxUse[] {
  if (
    !/[:{](?:py:)?(?:func|class|meth|attr|exc|mod)[:}]`|(?:function|class|method|module)(?:::|\})|^::: /m.test(
      text,
    )
  )
    return [];
  const uses: SphinxUse[] = [];
  let module: Name[] = [];
  let owner: { indent: number; names: Name[] } | undefined;
  for (const { 0: opening, index, groups = {} } of text.matchAll(USE)) {
    const { indent, outdent, directive, auto } = groups;
    if (owner && (indent ?? outdent ?? ' '.repeat(99)).length <= owner.indent) owner = undefined;
    const start = index + opening.length;
    const chain = outdent === undefined ? chainAt(text.slice(start, start + 2000), start) : null;
    if (!chain || !/^(?:[\s`>]|$)/.test(text.charAt(chain.end))) continue;
    const names = namesAt(text.slice(start, chain.end).replace(/\(.*/s, ''), start);
    const span = { start, end: chain.end };
    if (directive?.endsWith('module')) module = chain.root.text === 'None' ? [] : names;
    // `module` may name a namespace that exists only in the docs.
    if (directive?.endsWith('module') && !auto) continue;
    const around = owner && owner.names.at(-1)?.text !== chain.root.text ? owner.names : module;
    const within = directive?.endsWith('module') ? [] : directive ? around : module;
    const isEntry = !!directive && !auto;
    uses.push({
      within,
      chain: isEntry ? withFields(chain, text, indent!) : chain,
      isEntry,
      isRole: !directive,
      span,
    });
    if (directive === 'class' || directive === 'exception')
      owner = {
        indent: indent!.length,
        names: chain.root.text === module[0]?.text ? names : [...around, ...names],
      };
  }
  return uses;
}

/** The `:param name:` fields under a signature name parameters too, so they count as its keywords. */
function withFields(chain: Chain & { readonly end: number }, text: string, indent: string): Chain {
  const call = chain.steps.at(-1);
  if (!call || !isCall(call)) return chain;
  const rest = text.slice(chain.end, chain.end + 10_000);
  const body = rest.slice(
    0,
    rest.search(
      new RegExp(`\\n(?: {0,${indent.length}}\\S| *\\.\\. [\\w:]*(?:method|attribute|function|class)::)|$`),
    ),
  );
  const written = new Set(call.args.map(({ keyword, value }) => /\w+/.exec((keyword ?? value).text)?.[0]));
  const fields = [...body.matchAll(/^ *:param (?:[^:\n]* )?(\w+):/dgm)]
    .filter((match) => !written.has(match[1]))
    .map((match) => ({
      keyword: nameAt(match[1]!, chain.end + match.indices![1]![0]),
      value: nameAt('', chain.end),
    }));
  return { ...chain, steps: [...chain.steps.slice(0, -1), { ...call, args: [...call.args, ...fields] }] };
}
