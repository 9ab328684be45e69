import type { Report } from '../reasoning/report/report.js';
import { correctionOf, provenance } from './answer.js';
import { VERDICT_GLYPHS } from './glyphs.js';
import { isIdle, keyLinks, mergeLinks } from './links.js';
import { markup, type Markup } from './markup.js';
import { describeStatement, shortStatus, sourceLabel } from './statement.js';
import { branchPath, CARD, layOutTree, linkPath, type Card } from './tree-layout.js';
import { treeRows } from './tree-rows.js';
import { basisSentence, headline, percent } from './wording.js';
import { estimateWidth, wrapText } from './wrap-text.js';

const COLOURS = {
  text: '#1f2328',
  muted: '#59636e',
  line: '#c8d1da',
  for: '#1a7f37',
  against: '#cf222e',
  neither: '#59636e',
  supported: '#1a7f37',
  refuted: '#cf222e',
  unclear: '#9a6700',
  unverifiable: '#59636e',
};
const HEAD = 44;

/** The verdict and the tree as a picture, on its own white ground so that it reads on any page. */
export function reportToSvg(report: Report): string {
  const { cards, width, height } = layOutTree(treeRows(report), 800, estimateWidth);
  const correction = correctionOf(report);
  const notes = [
    correction && `Correction: ${correction}`,
    basisSentence(report),
    ...report.notices,
    'Green arrows support, dashed red lines contradict. Of many links, only the telling ones are drawn.',
    `Checked with Maieutic. ${provenance(report)}.`,
  ].flatMap((note) => (note ? wrapText(note, (width - 28) / 12, estimateWidth) : []));
  const total = HEAD + height + (notes.length + 1) * CARD.line;

  const branches = [...cards.values()].map((card) => {
    const parent = cards.get(card.row.parent ?? '');
    return parent && markup`<path d="${branchPath(parent, card)}" stroke="${COLOURS.line}"/>`;
  });
  const links = keyLinks(report, mergeLinks(report)).map((link) => {
    const [from, to] = [cards.get(link.from), cards.get(link.to)];
    const look =
      link.kind === 'supports'
        ? markup`stroke="${COLOURS.for}" marker-end="url(#arrow)"`
        : markup`stroke="${COLOURS.against}" stroke-dasharray="5 3"`;
    return (
      from &&
      to &&
      markup`<path d="${linkPath(from, to)}" ${look} opacity="${isIdle(report, link) ? 0.35 : 1}"/>`
    );
  });

  return markup`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${total}" width="${width}" height="${total}" role="img" font-family="Arial, Helvetica, 'Liberation Sans', sans-serif" fill="${COLOURS.text}">
<title>${headline(report)}. ${report.claim}</title>
<marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5" orient="auto"><path d="M0 0L8 4L0 8Z" fill="${COLOURS.for}"/></marker>
<rect width="${width}" height="${total}" rx="8" fill="#fff"/>
<path transform="translate(14 17)" d="${VERDICT_GLYPHS[report.verdict]}" fill="none" stroke="${COLOURS[report.verdict]}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/>
<text x="46" y="35" font-size="18" font-weight="bold">${headline(report)}</text>
<g transform="translate(0 ${HEAD})">
<g fill="none" stroke-width="1.5">${branches}${links}</g>
${[...cards.values()].map((card) => drawCard(report, card))}
${notes.map((note, index) => markup`<text x="14" y="${height + 12 + index * CARD.line}" font-size="12" fill="${COLOURS.muted}">${note}</text>`)}
</g>
</svg>
`.source;
}

function drawCard(report: Report, { row: { node, depth }, x, y, width, height, lines }: Card): Markup {
  const { role, side, standing, status, belief } = describeStatement(report, node);
  const colour = depth === 0 ? COLOURS[report.verdict] : COLOURS[side];
  const baseline = (line: number): number => CARD.header + 12 + line * CARD.line;
  const left = CARD.padding + 2;
  const place = node.source && (node.source.page?.title ?? sourceLabel(node.source).split(/[\\/]/).at(-1)!);
  return markup`<g transform="translate(${x} ${y})" font-size="11">
<rect width="${width}" height="${height}" rx="5" fill="${node.value === false ? '#fff' : '#f6f8fa'}" stroke="${COLOURS.line}"/>
<path d="M1.5 4V${height - 4}" stroke="${colour}" stroke-width="3"/>
<text x="${left}" y="18"><tspan font-weight="bold" fill="${colour}">${role}</tspan>${depth > 0 && ` · ${shortStatus({ standing, status })}`}</text>
${depth > 0 && belief !== null && markup`<text x="${width - CARD.padding}" y="18" text-anchor="end" fill="${COLOURS.muted}">belief ${percent(belief)}</text>`}
${lines.map((line, index) => markup`<text x="${left}" y="${baseline(index)}" font-size="${CARD.font}" text-decoration="${depth > 0 && node.value === false ? 'line-through' : 'none'}">${line}</text>`)}
${place && markup`<text x="${left}" y="${baseline(lines.length)}" fill="${COLOURS.muted}">${lastLine(place, width)}</text>`}
</g>
`;
}

/** The end of a long file name, which holds the line number. */
function lastLine(place: string, cardWidth: number): string {
  const lines = wrapText([...place].reverse().join(''), (cardWidth - 40) / 11, estimateWidth);
  return `${lines.length > 1 ? '…' : ''}${[...lines[0]!].reverse().join('')}`;
}
