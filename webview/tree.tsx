import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { linksOf, otherEnd, type Link } from '../src/presentation/links.js';
import type { TreeLayout } from '../src/presentation/tree-layout.js';
import type { TreeRow } from '../src/presentation/tree-rows.js';
import { CLAIM_ID, type Report } from '../src/reasoning/report/report.js';
import { StatementCard } from './card.js';
import type { ViewProps } from './view.js';

export interface TreeProps extends ViewProps {
  readonly report: Report;
  readonly rows: readonly TreeRow[];
  readonly links: readonly Link[];
  /** The selected statement, if it is among the rows. */
  readonly selected: string | undefined;
}

/** One ARIA tree for both views: with a layout its cards lie on the graph, without one they form the outline. */
export function Tree({
  report,
  rows,
  links,
  selected,
  layout,
  view,
  change,
}: TreeProps & { layout?: TreeLayout }): VNode {
  const tree = useRef<HTMLDivElement>(null);
  const [focused, setFocused] = useState(CLAIM_ID);
  const tabStop = rows.find(({ node }) => node.id === (selected ?? focused)) ?? rows[0];
  const itemOf = (row: TreeRow | undefined): HTMLElement | undefined =>
    row && (tree.current!.children[rows.indexOf(row)] as HTMLElement);

  useLayoutEffect(() => {
    if (!selected) return;
    // The details take their room first, so that they do not cover the statement.
    const frame = requestAnimationFrame(() => {
      itemOf(tabStop)?.focus({ preventScroll: true });
      itemOf(tabStop)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      tree.current?.closest('.frame')?.scrollIntoView({ block: 'nearest' });
    });
    return () => cancelAnimationFrame(frame);
  }, [view.selection]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const index = [...tree.current!.children].indexOf(event.target as Element);
    const row = rows[index];
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const { id, pin } = row.node;
    const move = (to: TreeRow | undefined): void => {
      itemOf(to)?.focus();
      if (to && selected) change({ type: 'select', nodeId: to.node.id });
    };
    const collapse = (collapsed: boolean): void => change({ type: 'collapse', ids: [id], collapsed });
    const select = (): void => change({ type: 'select', nodeId: id });
    const togglePin = (value: boolean): void =>
      change({ type: 'pin', pins: [{ id, value: pin === value ? null : value }] });
    const open = row.descendants > 0 && !row.collapsed;
    const actions: Record<string, () => void> = {
      arrowdown: () => move(rows[index + 1]),
      arrowup: () => move(rows[index - 1]),
      arrowright: () => (row.collapsed ? collapse(false) : move(open ? rows[index + 1] : undefined)),
      arrowleft: () => (open ? collapse(true) : move(rows.find(({ node }) => node.id === row.parent))),
      home: () => move(rows[0]),
      end: () => move(rows.at(-1)),
      enter: select,
      ' ': select,
      t: () => togglePin(true),
      f: () => togglePin(false),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  };

  const related =
    selected && new Set([selected, ...linksOf(selected, links).map((link) => otherEnd(link, selected))]);
  return (
    <div
      ref={tree}
      class={layout ? 'tree' : 'tree outline'}
      role="tree"
      aria-label="Statements"
      onKeyDown={onKeyDown}
    >
      {rows.map((row) => (
        <StatementCard
          key={row.node.id}
          report={report}
          state={view.state}
          row={row}
          card={layout?.cards.get(row.node.id)}
          selected={row.node.id === selected}
          dimmed={Boolean(related && !related.has(row.node.id))}
          tabStop={row === tabStop}
          onFocus={() => setFocused(row.node.id)}
          change={change}
        />
      ))}
    </div>
  );
}
