import { isFileName } from '../files/kinds.js';
import { chainAt, nameAt, type Chain } from './chain.js';
import type { Line, Page } from './page.js';

/** The dotted names and calls in a sentence's inline code, and the signature that a heading or an entry opens with. */
export function chainsIn(line: Line, { document }: Page): { chain: Chain; isSignature: boolean }[] {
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
    // So does a link to another site.
    if (
      document.text.startsWith('](http', span.end) &&
      !document.text.startsWith('](https://github', span.end)
    )
      return [];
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
          // With a string for its first argument it is a call.
          !/\(\[?['"]/.test(written) &&
          sentence.role !== 'cell' &&
          (sentence.role === 'heading' || /^`[^`]+`(?:$|:| [-–—:])/.test(line.marked)),
      },
    ];
  });
}

const CODE = String.raw`(?::\w+:|\{\w+\})?\x60+[~.]?(?<NAME>[\w.]+)(?:\(\))?\x60+`;
const [CALLEE, KEYWORD] = ['callee', 'keyword'].map((name) => CODE.replace('NAME', name));
const KIND = String.raw`\s+(?:keyword\s+)?(?:argument|parameter)s?`;
const TIES = [
  new RegExp(String.raw`${KEYWORD}${KIND}\s+(?:of|to)\s+(?:the\s+)?${CALLEE}`, 'dg'),
  new RegExp(String.raw`${CALLEE}['’]s\s+${KEYWORD}${KIND}`, 'dg'),
];

/** "The `size` argument of `f`" and "`f`'s `size` argument", each as the call `f(size=…)`. */
export function keywordsIn({ sentence: { span, text } }: Line, { document }: Page): Chain[] {
  if (!/argument|parameter/.test(text)) return [];
  const source = document.text.slice(span.start, span.end);
  return TIES.flatMap((tie) => [...source.matchAll(tie)]).flatMap(({ groups, indices }) => {
    const startOf = (name: string): number => span.start + indices!.groups![name]![0];
    const callee = chainAt(groups!.callee!, startOf('callee'));
    const keyword = nameAt(groups!.keyword!, startOf('keyword'));
    if (!callee || !/^[a-z_]+$/.test(keyword.text)) return [];
    const call = { args: [{ keyword, value: nameAt('', keyword.span.end) }], span: keyword.span };
    return [{ root: callee.root, steps: [...callee.steps, call] }];
  });
}
