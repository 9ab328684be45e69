import { Positions } from '../../src/core/positions.js';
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
