import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holds, place } from '../../src/extension/follow/basis.js';
import { basisOf, resultOf } from '../../src/extension/follow/rest-on.js';
import { basisSchema } from '../../src/extension/follow/schema.js';
import { squeeze } from '../../src/extension/follow/units.js';
import { newNode } from '../../src/reasoning/tree/tree.js';
import { parseFacts, withFact } from '../../src/workspace/facts/format.js';
import { sampleReport } from '../fakes.js';
import { claimNode, rangeIn, readReport, recalledReport } from '../review/reviews.js';
import { Desk } from './desk.js';

const [DRAFT, SOURCE] = ['/p/draft.md', '/p/sources/notes.md'];
const LEANING = 'It stands in Paris.';
const NAMES = ['Alba', 'Brix', 'Cato', 'Dorn', 'Elva', 'Finn'];
const sentenceOn = (name, floors = 10) => `${name} has ${floors} floors.`;
const subjectOf = (sentence) => sentence.split(' ')[0];

/** A text as a list of distinct sentences, and how it is laid out. The oracle sees only the list. */
interface Page {
  sentences: string[];
  eol: string;
  layout: number;
}

function render({ sentences, eol, layout }: Page) {
  const gaps = [' ', eol, eol + eol, '  '];
  return sentences
    .map(
      (sentence, at) => sentence.replace(' ', (layout + at) % 3 ? ' ' : eol) + gaps[(layout * (at + 1)) % 4],
    )
    .join('');
}

function edited(page: Page, kind: string, a: number, b: number): Page {
  const sentences = [...page.sentences];
  const at = a % (sentences.length + 1);
  if (kind === 'ends') return { ...page, eol: page.eol === '\n' ? '\r\n' : '\n' };
  if (kind === 'wrap') return { ...page, layout: a };
  if (kind === 'insert') sentences.splice(at, 0, b % 4 ? sentenceOn(NAMES[b % 6], 10 + (a % 2)) : LEANING);
  if (kind === 'delete') sentences.splice(at, 1);
  if (kind === 'move') sentences.splice(b % (sentences.length + 1), 0, ...sentences.splice(at, 1));
  if (kind === 'extend' && sentences[at]) sentences[at] = sentences[at].replace(/\.$/, ' in Texas.');
  if (kind === 'letter' && sentences[at]) sentences[at] = sentences[at].replace('s ', 'sx ');
  return { ...page, sentences: [...new Set(sentences)] };
}

/** What a result of `sentence` rests on, in the oracle's terms. */
function restingOn(sentence: string, draft: string[], source: string[]) {
  const before = draft[draft.indexOf(sentence) - 1];
  if (sentence.startsWith('It '))
    return before && !before.startsWith('It ') ? { sentence, before } : undefined;
  return { sentence, passage: source.find((other) => other.startsWith(`${subjectOf(sentence)} `)) };
}

const stands = ({ sentence, before, passage }, draft: string[], source: string[]) =>
  draft.includes(sentence) &&
  (!before || draft[draft.indexOf(sentence) - 1] === before) &&
  (!passage || source.includes(passage));

const EDITS = ['insert', 'delete', 'move', 'extend', 'letter', 'ends', 'wrap'];
const step = fc.record({
  action: fc.constantFrom(
    ...['type', 'type', 'type', 'undo', 'undo', 'save', 'discard', 'disk', 'reload', 'review', 'check'],
  ),
  path: fc.constantFrom(DRAFT, DRAFT, SOURCE),
  kind: fc.constantFrom(...EDITS),
  a: fc.nat(11),
  b: fc.nat(11),
});

test('through edits, undos, saves, reloads and changes on disk, a result shows exactly while it holds', async () => {
  const seen = { shown: 0, hidden: 0, returned: 0 };
  const run = async (steps) => {
    const start = (...sentences) => ({ sentences, eol: '\n', layout: 1 });
    const saved = new Map<string, Page>([
      [DRAFT, start(sentenceOn('Alba'), LEANING, sentenceOn('Brix'), sentenceOn('Cato'))],
      [SOURCE, start(sentenceOn('Brix', 12), sentenceOn('Dorn', 12), sentenceOn('Cato', 12))],
    ]);
    const typed = new Map<string, Page[]>([DRAFT, SOURCE].map((path) => [path, []]));
    const pageOf = (path) => typed.get(path)!.at(-1) ?? saved.get(path)!;
    const lists = () => [pageOf(DRAFT).sentences, pageOf(SOURCE).sentences] as const;
    const desk = new Desk(Object.fromEntries([...saved].map(([path, page]) => [path, render(page)])));
    let reviewed = [];
    let checks = [];

    const judge = async () => {
      const notes = await desk.texts.read(SOURCE);
      return ({ text, span }, version) => {
        const rest = restingOn(text, ...lists());
        if (!rest) return undefined;
        const claim = rest.before ? text.replace('It', subjectOf(rest.before)) : text;
        const cited = notes.document.sentences.find((other) => other.text === rest.passage);
        const source = cited && { path: SOURCE, range: notes.positions.rangeOf(cited.span) };
        const start = span.start + version.quote(span).search(/\d\d|Paris/);
        const fix = { range: version.positions.rangeOf({ start, end: start + 2 }), text: '12' };
        return {
          report: cited
            ? readReport(claim, 'against', cited.text, { source })
            : recalledReport(claim, 'refuted', 0.1),
          findings: [
            { rule: 'refuted', key: text, fix, related: cited ? [{ ...source, quote: cited.text }] : [] },
          ],
        };
      };
    };

    for (const { action, path, kind, a, b } of [{ action: 'review' }, { action: 'check', a: 1 }, ...steps]) {
      const stack = typed.get(path)!;
      if (action === 'type') stack.push(edited(pageOf(path), kind, a, b));
      if (action === 'undo') stack.pop();
      if (action === 'type' || action === 'undo') desk.type(path, render(pageOf(path)));
      if (action === 'save') saved.set(path, pageOf(path));
      if (['save', 'discard', 'disk'].includes(action)) {
        stack.length = 0;
        desk.close(path, { save: action === 'save' });
      }
      if (action === 'disk')
        desk.write(path, render(saved.set(path, edited(pageOf(path), kind, a, b)).get(path)!));
      if (action === 'reload') {
        desk.reload();
        reviewed = [];
        checks = checks.map((check) => ({
          ...check,
          basis: basisSchema.parse(JSON.parse(JSON.stringify(check.basis))),
        }));
      }
      const [draft, source] = lists();
      if (action === 'review') {
        await desk.review(DRAFT, await judge());
        const dormant = reviewed.filter((rest) => !stands(rest, draft, source));
        reviewed = [...draft.flatMap((sentence) => restingOn(sentence, draft, source) ?? []), ...dormant];
      }
      const version = (await desk.texts.current(DRAFT))!;
      const chosen = version.document.sentences[a % draft.length];
      const report = action === 'check' && chosen && (await judge())(chosen, version)?.report;
      if (report) {
        const basis = await basisOf(resultOf(chosen.span, report), version, desk.outset());
        checks.push({ ...restingOn(chosen.text, draft, source), basis });
      }

      const wordsAt = (range, at = version) => squeeze(at.quote(at.positions.spanOf(range)));
      for (const check of checks) {
        const placed = await place(check.basis, version, (path) => desk.texts.current(path));
        const isShown = !!placed && holds(placed);
        assert.equal(isShown, stands(check, draft, source), check.sentence);
        if (placed) assert.equal(squeeze(version.quote(placed.span)), check.sentence);
        seen[isShown ? (check.wasHidden ? 'returned' : 'shown') : 'hidden']++;
        check.wasHidden = !isShown;
      }
      const { sentences = [], findings = [] } = (await desk.results.current(DRAFT))?.review ?? {};
      const expected = draft.flatMap(
        (sentence) =>
          reviewed.find((rest) => rest.sentence === sentence && stands(rest, draft, source)) ?? [],
      );
      const notes = (await desk.texts.current(SOURCE))!;
      assert.deepEqual(
        sentences.flatMap(({ range, reports }) => (reports[0] ? wordsAt(range) : [])),
        expected.map(({ sentence }) => sentence),
      );
      assert.deepEqual(
        findings.map(({ key, range, fix, related }) => [
          key,
          wordsAt(range),
          wordsAt(fix!.range),
          related[0] && wordsAt(related[0].range, notes),
        ]),
        expected.map(({ sentence, passage }) => [sentence, sentence, /\d\d|Pa/.exec(sentence)![0], passage]),
      );
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 30 }), run), {
    seed: 19,
    numRuns: 60,
  });
  assert.ok(
    Object.values(seen).every((count) => count > 20),
    JSON.stringify(seen),
  );
});

/** Checks the words at `start`, and gives a function that says where the result shows in another text. */
async function checked(text: string, words: string, result = {}, start = text.indexOf(words), path = DRAFT) {
  const desk = new Desk({ [path]: text });
  const version = await desk.texts.read(path);
  const basis = (await basisOf(
    { span: { start, end: start + words.length }, ...result },
    version,
    desk.outset(),
  ))!;
  return async (other: string) => {
    desk.type(path, other);
    const now = (await desk.texts.current(path))!;
    const placed = await place(basis, now, (path) => desk.texts.current(path));
    const successor = now.successorOf(basis.tie);
    return {
      at: placed && holds(placed) ? placed.span.start : null,
      successor: successor && now.quote(successor),
    };
  };
}

test('part of a sentence goes with the rest of it', async () => {
  const find = await checked('Paris is a city', 'Paris is a city');
  assert.equal((await find('Paris is a city in Texas')).at, null);
  assert.equal((await find('Rome is old. Paris is a city')).at, 13);
  const clause = await checked('They say Paris is a city.', 'Paris is a city');
  assert.equal((await clause('They  say\nParis is a city.')).at, 10);
  assert.equal((await clause('They deny Paris is a city.')).at, null);
});

test('a result that took its subject from a heading goes with that heading, and no other does', async () => {
  const text = '# Notes\n\n## Eiffel Tower\n\nIt stands in Paris. Paris is a city.\n';
  const leaning = await checked(text, LEANING, { claim: 'The Eiffel Tower stands in Paris.' });
  const whole = await checked(text, 'Paris is a city.', { claim: 'Paris is a city.' });
  assert.notEqual((await leaning(text.replace('Notes', 'Sights'))).at, null);
  assert.equal((await leaning(text.replace('Eiffel Tower', 'Colosseum'))).at, null);
  assert.equal((await leaning(text.replace('It ', 'The Louvre is near. It '))).at, null);
  assert.notEqual((await whole(text.replace('Eiffel Tower', 'Colosseum'))).at, null);
});

test('a result never passes to a copy of its sentence, and an edited one leads to what took its place', async () => {
  const same = 'Bats are birds.';
  const text = `One is odd. ${same} Two is even. ${same} Three is odd.`;
  const [first, second] = [await checked(text, same), await checked(text, same, {}, text.lastIndexOf(same))];
  const changed = `Zero is even. ${text.replace('birds', 'mammals')}`;
  assert.deepEqual(await first(changed), { at: null, successor: 'Bats are mammals.' });
  assert.equal((await second(changed)).at, changed.indexOf(same));
  const twice = `${text}\n\n${text}`;
  assert.equal((await (await checked(twice, same))(twice.replace('birds', 'mammals'))).at, null);
});

const CODE = '/p/src/client.js';
const code = 'export const options = {\n  retries: 3,\n};\n';

test('a finding goes with the line of code that it cites, and returns with it, even after another review', async () => {
  const desk = new Desk({ [DRAFT]: 'The client retries 5 times.', [CODE]: code });
  const related = [{ path: CODE, range: rangeIn(code, '3'), quote: '3' }];
  await desk.review(DRAFT, () => ({ findings: [{ rule: 'refuted', key: 'retries', related }] }));
  const citedLines = async () =>
    (await desk.results.current(DRAFT))!.review.findings.map(({ related }) => related[0]!.range.start.line);
  desk.type(CODE, code.replace('retries', '// retries'));
  assert.deepEqual(await citedLines(), []);
  await desk.review(DRAFT, () => undefined);
  desk.type(CODE, `\n\n${code}`);
  assert.deepEqual(await citedLines(), [3]);
  desk.close(CODE, { save: false });
  desk.disk.delete(CODE);
  desk.texts.noteChange('/p/src');
  assert.deepEqual(await citedLines(), []);
});

test('a result whose passage changed while it was computed never shows', async () => {
  const desk = new Desk({ [DRAFT]: 'The client retries 5 times.', [CODE]: code });
  const version = await desk.texts.read(DRAFT);
  const cited = [{ id: 'E0', source: { path: CODE, range: rangeIn(code, '3') }, quote: 'retries is 3' }];
  desk.type(CODE, code.replace('3', '5'));
  const outset = { texts: desk.texts, startedAt: Date.now() - 1000 };
  assert.equal(await basisOf({ span: { start: 0, end: 27 }, cited }, version, outset), undefined);
});

const FACTS = '/p/.maieutic/facts.json';
const factsWith = (value, before?, text = 'Whales are a kind of fish.') =>
  withFact(before, { text, value }, FACTS);

/** Checks a sentence by the first known fact. `meanwhile` happens while that runs. */
async function checkedByFact(meanwhile: (desk: Desk) => void) {
  const desk = new Desk({ [DRAFT]: 'Whales are fish.', [FACTS]: factsWith(true) });
  const version = await desk.texts.read(DRAFT);
  const [{ text, value, source }] = parseFacts(factsWith(true), FACTS);
  const fact = newNode({ id: 'K0', parent: 'claim', kind: 'fact', text, pin: value, known: value, source });
  const report = sampleReport({
    nodes: [claimNode(version.text), fact],
    relations: [{ from: 'K0', to: 'claim', kind: 'supports', strength: 0.97 }],
  });
  const outset = { texts: desk.texts, startedAt: Date.now() - 1000 };
  meanwhile(desk);
  const basis = await basisOf(resultOf({ start: 0, end: 16 }, report), version, outset);
  const isShown = async () =>
    !!basis && holds((await place(basis, version, (path) => desk.texts.current(path)))!);
  return { desk, isShown };
}

test('late news of a saved fact costs a check no mark, and a fact that changes meanwhile does', async () => {
  assert.equal(await (await checkedByFact((desk) => desk.texts.noteChange(FACTS))).isShown(), true);
  assert.equal(
    await (await checkedByFact((desk) => desk.disk.set(FACTS, factsWith(false)))).isShown(),
    false,
  );
});

test("a check goes with its known fact's value, and stays when another fact is added", async () => {
  const { desk, isShown } = await checkedByFact(() => undefined);
  desk.write(FACTS, factsWith(true, factsWith(true), 'Tin is soft.'));
  assert.equal(await isShown(), true);
  desk.write(FACTS, factsWith(false));
  assert.equal(await isShown(), false);
});

test('findings follow an ignore comment, a name that appears, a cancelled review and a new file name', async () => {
  const text = 'Run `npm run sail` now. Orcas are fish.';
  const desk = new Desk({ [DRAFT]: text });
  const judge = ({ text }) => ({
    findings: [
      text.startsWith('Run') ? { rule: 'stale-reference', key: 'sail' } : { rule: 'refuted', key: 'orca' },
    ],
  });
  const keys = async (path = DRAFT) =>
    `${(await desk.results.current(path))?.review.findings.map(({ key }) => key)}`;
  await desk.review(DRAFT, judge);
  desk.type(DRAFT, `${text}<!-- maieutic-ignore -->`);
  assert.equal(await keys(), 'sail');
  await desk.review(DRAFT, (sentence) => (sentence.ignored ? undefined : judge(sentence)));
  desk.type(DRAFT, text);
  assert.equal(await keys(), 'sail,orca');
  await desk.results.confirmMissing(DRAFT, new Set());
  assert.equal(await keys(), 'orca');
  await desk.results.confirmMissing(DRAFT, new Set(['sail']));
  await desk.review(DRAFT, () => undefined, 'cancelled');
  assert.equal(await keys(), 'sail,orca');
  desk.write('/p/final.md', text);
  await desk.results.move({ from: DRAFT, to: '/p/final.md' });
  assert.deepEqual([await keys('/p/final.md'), await keys()], ['sail,orca', 'undefined']);
  await desk.review('/p/final.md', () => undefined);
  assert.equal(await keys('/p/final.md'), '');
});
