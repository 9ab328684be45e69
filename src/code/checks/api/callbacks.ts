// No declaration says what a hook or a listener is given, but the project's own code and tests write many of them.
import type { Surroundings } from '../../codebase.js';
import { familyOf } from '../../files/kinds.js';
import { isMeantToWork } from '../../page/examples.js';
import type { Page } from '../../page/page.js';
import type { StaleReference } from '../outcome.js';

/** `'name', (a, b) =>`, `name: function (a, b)`, `name (a, b) {`, and in prose `name(a, b)`. */
const CALLBACK =
  /(?<![\w.$])(?:['"](\w+)['"], *(?:function *\w* *)?|(\w+): *(?:function *\w* *)?|(\w+) ?)\((\w+(?:, *\w+){2,8})\)(?= *(?:=>|\{|`))/dg;

interface Callback {
  readonly name: string;
  readonly parameters: readonly string[];
}

/** A callback whose last parameter, such as `done`, stands at another place in nearly all of the project's code. */
export function wrongCallbacks(page: Page, project: Surroundings): StaleReference[] {
  const { text, mentions } = page.document;
  return mentions.flatMap((mention) => {
    if (mention.kind === 'link') return [];
    const source = text.slice(mention.span.start, mention.span.end);
    return [...source.matchAll(CALLBACK)].flatMap((match) => {
      const own = callbackOf(match);
      const usual = usualForm(own, project);
      if (!usual || !isMeantToWork(mention, page)) return [];
      const [start, end] = match.indices![4]!.map((offset) => mention.span.start + offset) as [
        number,
        number,
      ];
      const message = `The project's code gives ${own.name} the parameters ${usual.join(', ')}.`;
      return [{ span: { start, end }, message, isGuess: true }];
    });
  });
}

const callbackOf = (match: RegExpMatchArray): Callback => ({
  name: match[1] ?? match[2] ?? match[3]!,
  parameters: match[4]!.split(/, */),
});

function usualForm(
  { name, parameters }: Callback,
  { index, table }: Surroundings,
): readonly string[] | undefined {
  // A name of one word, such as `get`, is that of many things.
  if (!/[a-z][A-Z]/.test(name)) return undefined;
  const written = table.once(`callbacks ${name}`, () =>
    index
      .filesWith(name, (file) => familyOf(file.name) === 'javascript')
      .flatMap((file) =>
        table.once(`callbacks in ${file.name}`, () => Array.from(file.text.matchAll(CALLBACK), callbackOf)),
      )
      .filter((other) => other.name === name),
  );
  const last = parameters.at(-1)!;
  const forms = written.map((other) => other.parameters).filter((other) => other.at(-1) === last);
  const others = forms.filter(({ length }) => length !== parameters.length);
  const isUsual = others.length > 0 && others.length >= 0.9 * forms.length;
  return isUsual && others.every(({ length }) => length === others[0]!.length) ? others[0] : undefined;
}
