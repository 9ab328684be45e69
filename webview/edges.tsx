import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { isIdle, linksOf, type Link } from '../src/presentation/links.js';
import { branchPath, linkPath, type TreeLayout } from '../src/presentation/tree-layout.js';
import type { Report } from '../src/reasoning/report/report.js';

interface EdgesProps {
  /** Absent while its truth values are provisional. */
  readonly solved: Report | undefined;
  readonly layout: TreeLayout;
  readonly links: readonly Link[];
  /** Its links are drawn in place of the others. */
  readonly selected: string | undefined;
  readonly standing: readonly Link[];
}

/** The lines behind the cards. The details and the outline say the same in words. */
export function Edges({ solved, layout, links, selected, standing }: EdgesProps): VNode {
  const { cards } = layout;
  const branches = useMemo(
    () =>
      [...cards].map(([id, card]) => {
        const parent = cards.get(card.row.parent ?? '');
        return parent && <path key={id} class="branch" d={branchPath(parent, card)} />;
      }),
    [cards],
  );
  const drawn = selected ? linksOf(selected, links) : standing;
  return (
    <svg
      class={drawn.length > 20 ? 'edges dense' : 'edges'}
      width={layout.width}
      height={layout.height}
      aria-hidden="true"
    >
      <marker
        id="arrow"
        viewBox="0 0 8 8"
        refX="7"
        refY="4"
        markerWidth="5"
        markerHeight="5"
        orient="auto-start-reverse"
      >
        <path d="M0 0L8 4L0 8Z" />
      </marker>
      {branches}
      {drawn.map((link) => {
        const [from, to] = [cards.get(link.from), cards.get(link.to)];
        const arrow = link.kind === 'supports' ? 'url(#arrow)' : undefined;
        return (
          from &&
          to && (
            <path
              class={`link ${link.kind}${solved && isIdle(solved, link) ? ' idle' : ''}`}
              d={linkPath(from, to)}
              marker-end={arrow}
              marker-start={link.mutual ? arrow : undefined}
            />
          )
        );
      })}
    </svg>
  );
}
