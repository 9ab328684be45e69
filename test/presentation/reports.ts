import { conclude } from '../../src/reasoning/report/conclude.js';
import type { Relation, Report, TreeNode } from '../../src/reasoning/report/report.js';
import { newNode } from '../../src/reasoning/tree/tree.js';
import { sampleReport } from '../fakes.js';

const LIGHTNING: [id: string, text: string, belief: number][] = [
  ['claim', 'Lightning never strikes the same place twice.', 0.03],
  ['T0', 'A strike uses up the charge of the ground that it hits.', 0.62],
  ['T0T0', 'A discharge evens out the charge between cloud and ground.', 0.7],
  ['T0F0', 'A storm builds up new charge within seconds.', 0.93],
  ['T1', 'Each bolt takes a random path, so a second hit on one spot is too unlikely ever to happen.', 0.2],
  ['T1T0', 'The surface of the Earth is vast.', 0.98],
  ['T1F0', 'Height and shape make some places far likelier to be hit than others.', 0.95],
  ['T2', 'The saying would not have lasted if it were wrong.', 0.1],
  ['T2T0', 'Proverbs sum up what generations have observed.', 0.55],
  ['T2F0', 'Many old sayings are false.', 0.9],
  ['F0', 'The Empire State Building is struck about twenty times a year.', 0.97],
  ['F0T0', 'Skyscrapers offer the shortest way to the ground.', 0.9],
  ['F0F0', 'Tall buildings repel lightning.', 0.05],
  ['F1', 'Lightning rods work because they are hit again and again.', 0.94],
  ['F1T0', 'A rod conducts each strike safely into the earth and stays intact.', 0.96],
  ['F1F0', 'A rod has to be replaced after one strike.', 0.15],
  ['F2', 'One flash often sends several strokes down the same channel.', 0.88],
  ['F2T0', 'The ionised channel conducts better than the air around it.', 0.92],
  ['F2F0', 'Every flash is a single stroke.', 0.25],
];

const relation = (from: string, to: string, agrees: boolean, strength = 0.95): Relation => ({
  from,
  to,
  kind: agrees ? 'supports' : 'contradicts',
  strength,
});

function reason(id: string, text: string, belief: number, parent = id.slice(0, -2) || 'claim'): TreeNode {
  const own =
    id === 'claim'
      ? ({ parent: null, kind: 'claim' } as const)
      : ({ parent, kind: 'explanation', stance: id.at(-2) === 'T' ? 'for' : 'against' } as const);
  return newNode({
    id,
    text,
    negation: `It is wrong to say: ${text}`,
    pTrue: belief,
    pTrueOfNegation: 1 - belief,
    ...own,
  });
}

const toParents = (nodes: TreeNode[]) =>
  nodes.slice(1).map(({ id, parent, stance }) => relation(id, parent!, stance === 'for'));

/** The paper's largest tree: 19 statements and 100 relations. */
export function fullReport(): Report {
  const nodes = LIGHTNING.map((row) => reason(...row));
  const favours = (id: string) => id.split('F').length % 2 === 1;
  const across = nodes
    .flatMap(({ id: from }) =>
      nodes.map(({ id: to }) => relation(from, to, favours(from) === favours(to), 0.6)),
    )
    .filter(({ from, to }, index) => from !== to && from !== 'claim' && (index * 7) % 11 < 3);
  const relations = [...toParents(nodes), ...across].slice(0, 100);
  return sampleReport({
    claim: nodes[0]!.text,
    nodes,
    relations,
    model: { name: 'SmolLM2-1.7B-Instruct', beliefs: 'token-probabilities' },
  });
}

/** 200 statements, as after much digging. */
export function hugeReport(): Report {
  const nodes = LIGHTNING.map((row) => reason(...row));
  for (let index = 0; nodes.length < 200; index++) {
    const parent = nodes.filter(({ id }) => id.length > 2 && id !== 'claim')[index >> 1]!;
    const [, text, belief] = LIGHTNING[1 + (index % 18)]!;
    nodes.push(reason(`${parent.id}${index % 2 ? 'F' : 'T'}0`, `${text} (${index})`, belief));
  }
  return sampleReport({ claim: nodes[0]!.text, nodes, relations: toParents(nodes) });
}

const at = (path: string, line: number) => ({
  path,
  range: { start: { line, character: 0 }, end: { line, character: 30 } },
});

export function disputedReport(): Report {
  const claim = 'The server listens on port 8080 by default.';
  const passage = (id: string, text: string, source: TreeNode['source']) =>
    newNode({ id, parent: 'claim', kind: 'evidence', text, source });
  return sampleReport({
    claim,
    model: null,
    nodes: [
      newNode({ id: 'claim', parent: null, kind: 'claim', text: claim }),
      passage('E0', 'Unless PORT is set, the server listens on 8080.', at('docs/deploy.md', 11)),
      passage(
        'E1',
        'The default port is now 3000.',
        at('packages/server/docs/releases/2026/CHANGELOG.md', 3),
      ),
    ],
    relations: [relation('E0', 'claim', true), relation('E1', 'claim', false, 0.97)],
    notices: ['Two files were too large to search.'],
  });
}

export function compoundReport(): Report {
  const claim = 'Canberra is the capital of Australia and its largest city.';
  const part = (id: string, text: string, belief: number): TreeNode => ({
    ...reason(id, text, belief, 'claim'),
    kind: 'part',
    stance: null,
  });
  const nodes = [
    newNode({ id: 'claim', parent: null, kind: 'claim', text: claim }),
    part('P0', 'Canberra is the capital of Australia.', 0.999),
    part('P1', 'Canberra is the largest city of Australia.', 0.001),
    reason('P0T0', 'The Australian parliament sits in Canberra.', 0.99),
    reason('P1F0', 'Sydney has ten times as many people as Canberra.', 0.99),
  ];
  const relations = [relation('P0T0', 'P0', true), relation('P1F0', 'P1', false)];
  return sampleReport({
    claim,
    nodes,
    relations,
    correction: 'Canberra is the capital of Australia and its largest inland city.',
  });
}

/** A report that holds the claim alone, as the baseline methods give. */
export function bareReport(claim: string, belief: number | null, fields: Partial<Report> = {}): Report {
  const nodes = [newNode({ id: 'claim', parent: null, kind: 'claim', text: claim, pTrue: belief })];
  return sampleReport({ claim, nodes, relations: [], ...fields });
}

export const HOSTILE = `</title></text><img src=x onerror="document.title='x'"><script>document.title='x'</script> [run](command:x) **b** $(zap) \`c\` &amp; https://example.com www.example.com a@example.com`;

/** Markup in every field that holds text. */
export function hostileReport(text = HOSTILE): Report {
  const report = sampleReport();
  return conclude({
    ...report,
    claim: text,
    correction: text,
    notices: [text],
    model: { name: text, beliefs: null },
    nodes: report.nodes.map((node) => ({
      ...node,
      text,
      negation: text,
      ...(node.id === 'F0' && { source: at(text, 0) }),
    })),
  });
}

/** Each reason was read against a source, which confirms one and overrules the other. */
export function groundedReport(): Report {
  const claim = 'The Berlin Wall fell in 1975.';
  const passage = (id: string, parent: string, stance: TreeNode['stance'], text: string, line: number) =>
    newNode({
      id,
      parent,
      kind: 'evidence',
      stance,
      text,
      sourceKind: 'named',
      source: at('history.md', line),
    });
  return sampleReport({
    claim,
    nodes: [
      reason('claim', claim, 0.6),
      reason('T0', 'East Germany opened its borders in 1975.', 0.8),
      reason('F0', 'The Berlin Wall fell in 1989.', 0.9),
      passage('E0', 'T0', 'against', 'East Germany kept its borders shut until November 1989.', 6),
      passage('E1', 'F0', 'for', 'The Wall came down on 9 November 1989.', 8),
    ],
    relations: [
      relation('T0', 'claim', true, 0.7),
      relation('F0', 'claim', false, 0.99),
      // The verifier finds that the right year contradicts the claim, and its negation too.
      { ...relation('F0', 'claim', true, 0.8), viaNegation: true },
      relation('E0', 'T0', false, 0.99),
      relation('E1', 'F0', true, 0.99),
    ],
  });
}
