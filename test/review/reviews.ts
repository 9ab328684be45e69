import { Positions } from '../../src/core/positions.js';
import { readDocument } from '../../src/documents/read.js';
import { newNode } from '../../src/reasoning/tree/tree.js';
import { sampleReport } from '../fakes.js';

const at = (line) => ({ start: { line, character: 0 }, end: { line, character: 9 } });

export const claimNode = (text, pTrue = null) =>
  newNode({ id: 'claim', parent: null, kind: 'claim', text, pTrue, pTrueOfNegation: pTrue && 1 - pTrue });

export const passageNode = (id, parent, stance, text, source = { path: 'notes.md', range: at(4) }) =>
  newNode({ id, parent, kind: 'evidence', stance, text, source, sourceKind: 'named', pruned: !stance });

export const relation = (from, to, isFor, strength = 0.97) => ({
  from,
  to,
  kind: isFor ? 'supports' : 'contradicts',
  strength,
});

/** A report from one passage, which is for the claim, against it, or only the nearest. */
export const readReport = (claim, stance, passage, { source, ...fields } = {}) =>
  sampleReport({
    claim,
    model: null,
    grounding: { for: 'stated', against: 'contradicted' }[stance] ?? 'not-stated',
    nodes: [claimNode(claim), passageNode('E0', 'claim', stance, passage, source)],
    relations: stance ? [relation('E0', 'claim', stance === 'for')] : [],
    ...(!stance && { unverifiable: 'The sources do not settle this.' }),
    ...fields,
  });

/** A report from the model's belief alone. */
export const recalledReport = (claim, verdict, probability, fields = {}) => ({
  ...sampleReport({ claim, nodes: [claimNode(claim, probability)], relations: [] }),
  verdict,
  probability,
  ...fields,
});

export function rangeIn(text, words) {
  const start = text.indexOf(words);
  return new Positions(text).rangeOf({ start, end: start + words.length });
}

/** `outcomes` has each sentence as it is written, with its report or other fields. */
export function reviewOf(text, outcomes, findings = [], path = 'draft.md') {
  return {
    path,
    notices: [],
    sentences: outcomes.map(([written, outcome]) => ({
      text: written,
      range: rangeIn(text, written),
      ...('claim' in outcome ? { reports: [outcome] } : { reports: [], ...outcome }),
    })),
    findings: findings.map(([words, rule, fields]) => ({
      rule,
      severity: 'error',
      range: rangeIn(text, words),
      message: 'It is wrong.',
      related: [],
      key: `${rule}:1`,
      ...fields,
    })),
  };
}

const MILL = `# A walk to Harlow Mill

Harlow Mill opened in 1932. The wheel is made of elm. The miller kept
forty geese on the island. Whales are fish. Elm does not rot under water.

## Getting there

- The river Stort is the longest in England.
- The first miller was Ida Lund.
- The view from the weir is lovely.

\`\`\`sh
grind --fine
\`\`\`
`;

/** A draft with a sentence of each standing. */
export async function millDraft() {
  const source = { path: '/home/ida/notes/mill.md', range: at(4) };
  const read = (claim, stance, passage, fields = {}) => [
    claim,
    readReport(claim, stance, passage, { source, ...fields }),
  ];
  const recalled = (claim, ...outcome) => [claim, recalledReport(claim, ...outcome)];
  const geese = 'The miller kept forty geese on the island.';
  const { sentences, ...review } = reviewOf(
    MILL,
    [
      ['A walk to Harlow Mill', { skipped: 'It is a heading.' }],
      read('Harlow Mill opened in 1932.', 'against', 'It opened in 1911.', {
        correction: 'Harlow Mill opened in 1911.',
      }),
      read('The wheel is made of elm.', 'for', 'Its wheel was cut from elm.'),
      [geese.replace('kept ', 'kept\n'), readReport(geese, null, 'The miller kept bees.', { source })],
      ['Whales are fish.', sampleReport()],
      recalled('Elm does not rot under water.', 'supported', 0.9, { brief: true }),
      ['Getting there', { skipped: 'It is a heading.' }],
      recalled('The river Stort is the longest in England.', 'unclear', 0.3),
      recalled('The first miller was Ida Lund.', 'unclear', 0.5),
      recalled('The view from the weir is lovely.', 'unverifiable', null, {
        unverifiable: 'This is an opinion.',
      }),
    ],
    [
      ['Harlow Mill opened in 1932.', 'refuted', { fix: { range: rangeIn(MILL, '1932'), text: '1911' } }],
      ['Whales are fish.', 'refuted'],
      ['--fine', 'stale-reference', { message: 'The command has no option "--fine".' }],
    ],
  );
  return {
    name: 'draft.md',
    document: await readDocument('draft.md', MILL),
    review: { ...review, sentences: sentences.map((one) => ({ ...one, text: one.text.replace('\n', ' ') })) },
    verified: ({ text }) => (text.includes('Ida Lund') ? 'Seen in the parish register.' : undefined),
  };
}
