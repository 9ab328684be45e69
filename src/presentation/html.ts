import type { Report, TreeNode } from '../reasoning/report/report.js';
import { answerSections, correctionOf, provenance } from './answer.js';
import { linkLabel, linksOf, mergeLinks, otherEnd } from './links.js';
import { markup, trusted, type Markup } from './markup.js';
import { savedPage } from './saved-page.js';
import { describeStatement, sourceLabel, sourceLink } from './statement.js';
import { VERDICT_GLYPHS } from './glyphs.js';
import { reportToSvg } from './svg.js';
import { treeRows } from './tree-rows.js';
import { basisSentence, costSentence, counted, headline, percent } from './wording.js';

/** A claim that has no report, so that a page of several does not look complete without it. */
export interface Unchecked {
  readonly failure: string;
}

/** One page that holds everything that it shows, and runs no script. */
export function reportToHtml(...entries: readonly (Report | Unchecked)[]): string {
  const [first] = entries;
  const title =
    entries.length === 1 && first && 'claim' in first ? first.claim : counted(entries.length, 'claim');
  const main = markup`${entries.map((entry) => ('claim' in entry ? article(entry) : unchecked(entry)))}`;
  return savedPage(title, STYLE, main);
}

function unchecked({ failure }: Unchecked): Markup {
  return markup`<article><h1>Not checked</h1><p>${failure}</p></article>`;
}

function article(report: Report): Markup {
  const correction = correctionOf(report);
  const sections = answerSections(report).map(
    ({ title, entries }) =>
      markup`<h2>${title}</h2><ul>${entries.map(({ label, node, isUnder }) => markup`<li${isUnder && trusted(' class="under"')}><b>${label}:</b> ${quote(node)}</li>`)}</ul>`,
  );
  return markup`<article>
<h1><svg class="${report.verdict}" viewBox="0 0 24 24" aria-hidden="true"><path d="${VERDICT_GLYPHS[report.verdict]}"/></svg>${headline(report)}</h1>
<blockquote dir="auto">${report.claim}</blockquote>
<p>${basisSentence(report)}</p>
${correction && markup`<p><b>Correction:</b> <bdi>${correction}</bdi></p>`}
${report.notices.map((notice) => markup`<p><b>Note:</b> ${notice}</p>`)}
${sections}
${report.nodes.length > 1 && markup`<h2>Reasoning</h2><figure>${trusted(reportToSvg(report))}</figure><h2>Every statement</h2>${outline(report)}`}
<p class="muted">Checked with Maieutic. ${provenance(report)}. ${costSentence(report)}.</p>
</article>`;
}

function outline(report: Report): Markup {
  const links = mergeLinks(report);
  const rows = treeRows(report, { showPruned: true });
  const texts = new Map(report.nodes.map(({ id, text }) => [id, text]));
  const chance = (probability: number | null): string =>
    probability === null ? 'not given' : percent(probability);
  const items = rows.slice(1).map(({ node, depth }) => {
    const { role, status } = describeStatement(report, node);
    const related = linksOf(node.id, links).map(
      (link) =>
        markup`<li>${linkLabel(link, node.id)} (${percent(link.strength)}): <bdi>${texts.get(otherEnd(link, node.id))}</bdi></li>`,
    );
    return markup`<details style="margin-left:${1.5 * (depth - 1)}em"><summary><b>${role}</b> <span class="muted">${status}</span> ${quote(node)}</summary><ul>
<li>The model's belief in it: ${chance(node.pTrue)}</li>
${node.negation && markup`<li>In its negation, “<bdi>${node.negation}</bdi>”: ${chance(node.pTrueOfNegation)}</li>`}
${related}</ul></details>`;
  });
  return markup`${items}`;
}

function quote({ text, source }: TreeNode): Markup {
  if (!source) return markup`<bdi>${text}</bdi>`;
  const [label, link] = [sourceLabel(source), sourceLink(source)];
  return markup`<bdi>${text}</bdi> <span class="muted">${link ? markup`<a href="${link}" rel="noreferrer">${label}</a>` : label}</span>`;
}

const STYLE = trusted(`
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
main { max-width: 802px; margin: 0 auto; padding: 0 12px }
article { padding: 24px 0 }
article + article { border-top: 1px solid #8886 }
h1 { display: flex; align-items: center; gap: 10px; margin: 0; font-size: 1.5em }
h1 svg { flex: none; width: 30px; fill: none; stroke: #808891; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round }
h1 .supported { stroke: #2da44e } h1 .refuted { stroke: #e5534b } h1 .unclear { stroke: #bf8700 }
h2 { margin: 1.6em 0 .5em; font-size: 1em }
blockquote { margin: 16px 0; padding-left: 12px; border-left: 3px solid #8886; font-size: 1.2em }
li.under { margin: 2px 0 6px; padding-left: 10px; border-left: 2px solid #8886; list-style: none }
figure { margin: 0; border: 1px solid #8886; border-radius: 8px }
figure svg { display: block; width: 100%; height: auto }
summary { padding: 3px 0; cursor: pointer }
.muted { color: light-dark(#59636e, #a2abb5); font-size: .9em }
`);
