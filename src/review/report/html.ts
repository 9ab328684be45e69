import type { Source } from '../../core/places.js';
import { markup, type Markup } from '../../presentation/markup.js';
import { savedPage } from '../../presentation/saved-page.js';
import { sourceLabel, sourceLink } from '../../presentation/statement.js';
import { markOf, MARKS, type Mark, describeConfirmed } from '../standing.js';
import { detailsOf } from '../standing/details.js';
import { standingOfFinding } from '../standing/judge.js';
import { contentsOf, reasoningOf, type Contents } from './contents.js';
import { lineOf, renamed } from './draft.js';
import type { AnnotatedDraft, Block, MarkedSentence, NameOf, ReviewedDraft } from './draft.js';
import { STYLE } from './style.js';

/** One page that holds all that it shows, and runs no script. */
export function reviewToHtml(reviewed: readonly ReviewedDraft[], nameOf: NameOf = (path) => path): string {
  const contents = contentsOf(reviewed);
  const { title, drafts, footer, numbers } = contents;
  const page = { numbers, nameOf };
  const main = markup`
${header(contents)}
${attentionList(contents)}
${drafts.map((draft) => article(draft, drafts.length > 1 ? draft.name : 'The draft', page))}
<footer class="muted">${footer}</footer>
${numbers.size > 0 && markup`<p class="hint muted">Select a marked sentence to see what its mark rests on.</p>`}
`;
  return savedPage(`review of ${title}`, STYLE, main);
}

interface Page extends Pick<Contents, 'numbers'> {
  readonly nameOf: NameOf;
}

const sign = (mark: Mark): Markup => markup`<span class="sign" aria-hidden="true">${MARKS[mark].sign}</span>`;

function header({ title, counts, legend, findings }: Contents): Markup {
  return markup`<header>
<p class="muted">Fact-check of <bdi>${title}</bdi></p>
<h1>${describeConfirmed(counts)}</h1>
<div class="bar" aria-hidden="true">${legend.map(({ mark, count }) => markup`<span class="${mark}" style="flex:${count}"></span>`)}</div>
<ul class="legend">${legend.map(({ mark, count }) => markup`<li class="${mark}">${sign(mark)}${MARKS[mark].label}: <b>${count}</b></li>`)}</ul>
<p class="muted">${findings}</p>
</header>`;
}

function attentionList({ attention, moreAttention }: Contents): Markup | false {
  const items = attention.map(({ mark, label, text, place, number }) => {
    const entry = markup`${sign(mark)}<span><bdi>${text}</bdi> <span class="muted">${label} · ${place}</span></span>`;
    return markup`<li class="${mark}">${number ? markup`<a href="#s${number}">${entry}</a>` : markup`<div>${entry}</div>`}</li>`;
  });
  return (
    items.length > 0 &&
    markup`<nav><h2>Look at these first</h2><ul>${items}</ul>${moreAttention > 0 && markup`<p class="muted">${moreAttention} more are marked below.</p>`}</nav>`
  );
}

function article({ remarks, blocks }: AnnotatedDraft, title: string, page: Page): Markup {
  return markup`<article><h2><bdi>${title}</bdi></h2>
${remarks.map((remark) => markup`<p class="remark">${remark}</p>`)}
<div class="draft">${blocks.map((block) => markup`${blockOf(block, page)}\n`)}</div></article>`;
}

function blockOf(block: Block, page: Page): Markup {
  if (block.kind === 'code') return markup`<pre>${block.text}</pre>`;
  if (block.kind === 'finding')
    return markup`<p class="remark ${standingOfFinding(block.finding)}"><b>Line ${lineOf(block.finding)}:</b> ${block.finding.message}</p>`;
  const cells = block.cells.map(
    (cell) => markup`<div dir="auto">${cell.map((standing) => markup`${sentenceOf(standing, page)} `)}</div>`,
  );
  return markup`<div class="${block.kind}${block.kind === 'heading' && block.depth === 0 && ' top'}">${cells}</div>`;
}

/** The note follows its sentence, so that a style sheet can show it when either is the page's target. */
function sentenceOf(standing: MarkedSentence, page: Page): Markup {
  const [before, fault, after] = standing.pieces;
  const number = page.numbers.get(standing);
  if (!number) return markup`${before}${fault}${after}`;
  const mark = markOf(standing);
  const words = fault ? markup`${before}<mark>${fault}</mark>${after}` : markup`<mark>${before}</mark>`;
  return markup`<a class="claim ${mark}" id="s${number}" href="#n${number}" title="${standing.label}">${words}&#8288;${sign(mark)}</a>${noteOf(standing, number, page.nameOf)}`;
}

function noteOf(standing: MarkedSentence, number: number, nameOf: NameOf): Markup {
  const { label, reason, sentence } = standing;
  const cite = (source?: Source): Markup | undefined => source && citation(renamed(source, nameOf));
  const details = detailsOf(standing).map(
    ({ lead, text, source }) => markup`<dt>${lead}</dt><dd><bdi>${text}</bdi>${cite(source)}</dd>`,
  );
  const steps = reasoningOf(sentence.reports[0]).map(
    ({ depth, role, status, text, source }) =>
      markup`<li style="margin-left:${depth}em"><span class="muted"><b>${role}</b>, ${status}</span><bdi>${text}</bdi>${cite(source)}</li>`,
  );
  return markup`<div class="note ${markOf(standing)}" id="n${number}" role="note" dir="ltr">
<p class="label">${sign(markOf(standing))} ${label} <a href="#closed" aria-label="Close">×</a></p>
<p class="said"><bdi>${sentence.text}</bdi></p><p>${reason}</p>
${details.length > 0 && markup`<dl>${details}</dl>`}
${steps.length > 0 && markup`<details><summary>Reasoning</summary><ul>${steps}</ul></details>`}</div>`;
}

function citation(source: Source): Markup {
  const [label, link] = [sourceLabel(source), sourceLink(source)];
  return markup`<cite>${link ? markup`<a href="${link}" rel="noreferrer">${label}</a>` : label}</cite>`;
}
