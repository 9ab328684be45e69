import { MASK } from '../../../documents/document.js';
import type { StaleReference } from '../outcome.js';
import { parseLiteral } from '../../settings/literals.js';
import { showValue } from '../../settings/setting.js';
import { Spellings } from '../../files/spellings.js';
import { TOP, type Parameter } from '../../table/declaration.js';
import type { Declared } from '../../table/table.js';
import { isSpread, nameAt, type Argument, type Call, type Name } from '../../page/chain.js';
import type { Method } from '../../page/statements.js';
import type { Lookup, Thing } from './thing.js';

/** An import or other code in an example, a mention in prose, which may leave arguments out, or a signature, which names them. */
export type Manner = 'import' | 'example' | 'mention' | 'signature';

/** What is wrong with a call, whichever of `callees` it runs. */
export function wrongArguments(
  call: Call,
  thing: Thing,
  callees: readonly Declared[],
  manner: Manner,
): StaleReference[] {
  const [first = [], ...others] = callees.map((callee) => faultsOf(call, thing, callee, manner));
  return first.filter(({ span }) =>
    others.every((faults) => faults.some((other) => other.span.start === span.start)),
  );
}

function faultsOf(call: Call, thing: Thing, callee: Declared, manner: Manner): StaleReference[] {
  const { family, name } = thing;
  const isStatic = callee.decorators?.includes('@staticmethod') ?? false;
  const hasSelf = family === 'python' && callee.owner !== TOP && !isStatic;
  const parameters = callee.parameters?.slice(Number(hasSelf && callee.parameters[0]?.kind === 'plain'));
  if (!parameters || family === 'go') return [];
  const isWrapped = (callee.decorators?.length ?? 0) > Number(isStatic);
  const fault = (span: Name['span'], message: string, isGuess = false): StaleReference => ({
    span,
    message,
    isGuess: isGuess || isWrapped || !thing.isSure,
    related: { file: callee.file, span: callee.span },
  });
  const takes = (kind: Parameter['kind']): boolean => parameters.some((one) => one.kind === kind);
  const names = parameters.map((one) => one.name);
  const given = call.args.filter(
    ({ value }, index) =>
      !(index === 0 && hasSelf && /^(?:self|cls)$/.test(value.text)) && value.text !== '/',
  );
  const firstOther = given.findIndex((argument) => !!argument.keyword || isSpread(argument));
  const positional = given.slice(0, firstOther < 0 ? undefined : firstOther);
  const named =
    manner === 'signature'
      ? positional.flatMap(({ value }) =>
          nameAt(/^\w*(?=$|\??:)/.exec(value.text)?.[0] ?? '', value.span.start),
        )
      : [];
  const faults: StaleReference[] = [];

  if (family === 'python' && !takes('keywords')) {
    const unknown = (one: Name): boolean => /^[a-z_]/i.test(one.text) && !names.includes(one.text);
    const keywords = given.flatMap(({ keyword }) => keyword ?? []);
    // Nobody passes a lone argument by its name, so a manual names it as it likes.
    const isByName = thing.isSure && !takes('rest') && names.length > 1;
    for (const one of [...keywords, ...(isByName ? named : [])].filter(unknown)) {
      const replacement = new Spellings(names).nearestTo(one.text);
      faults.push({
        ...fault(one.span, `${name} has no parameter "${one.text}".`, manner !== 'example' || takes('rest')),
        replacement,
      });
    }
  }
  if (manner === 'signature') {
    for (const argument of given) {
      const actual = otherDefault(argument, parameters);
      if (actual)
        faults.push({
          ...fault(argument.value.span, `In ${name}, the default of ${argument.keyword!.text} is ${actual}.`),
          isWrongValue: true,
        });
    }
    const order = named.map(({ text }) => names.indexOf(text));
    if (
      !order.includes(-1) &&
      order.some((place, index) => place < (order[index - 1] ?? 0)) &&
      !given.some(isSpread)
    )
      faults.push(fault(call.span, `${name} takes its parameters in the order ${names.join(', ')}.`, true));
  }
  if (
    faults.length > 0 ||
    given.some(isSpread) ||
    isWrapped ||
    manner === 'mention' ||
    (!thing.isSure && family !== 'python' && manner !== 'signature')
  )
    return faults;

  const plain = parameters.filter(({ kind }) => kind === 'plain');
  const isUnbound = hasSelf && thing.kind === 'function' && !!thing.isUnbound;
  if (
    positional.length > plain.length + Number(isUnbound) &&
    !takes('rest') &&
    (manner !== 'signature' || family !== 'python')
  )
    return [
      fault(
        call.span,
        `${name} takes at most ${plain.length} positional arguments, and is given ${positional.length}.`,
        family !== 'python',
      ),
    ];
  const omitted = plain
    .slice(positional.length)
    .find((one) => one.fallback === undefined && !given.some(({ keyword }) => keyword?.text === one.name));
  return omitted && family === 'python' && manner === 'example'
    ? [fault(call.span, `${name} needs the argument "${omitted.name}".`, true)]
    : [];
}

/** A Python method that takes fewer arguments than the one that it overrides needs. A constructor is its class's own. */
export function wrongOverride({ name, parameters }: Method, found: Lookup): StaleReference[] {
  const [base, other] = found?.kind === 'function' ? found.declared : [];
  if (!base?.parameters || other || base.decorators?.length || name.text.startsWith('__')) return [];
  const needed = base.parameters.filter(({ kind, fallback }) => kind === 'plain' && fallback === undefined);
  if (
    parameters.length >= needed.length ||
    parameters.some(({ kind }) => kind !== 'plain') ||
    parameters.length === 0
  )
    return [];
  const message = `${base.owner}.${base.name} takes the parameters ${needed.map((one) => one.name).join(', ')}.`;
  return [{ span: name.span, message, isGuess: true, related: { file: base.file, span: base.span } }];
}

/** The code's default, where a signature gives another literal of the same kind. None often stands for one that is set later. */
function otherDefault({ keyword, value }: Argument, parameters: readonly Parameter[]): string | undefined {
  const fallback = parameters.find(({ name }) => name === keyword?.text)?.fallback;
  if (`${value.text}${fallback}`.includes(MASK)) return undefined;
  const [stated, actual] = [parseLiteral(value.text), parseLiteral(fallback ?? '')];
  return stated.kind === actual.kind && showValue(actual) !== '""' && showValue(stated) !== showValue(actual)
    ? fallback
    : undefined;
}
