import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { mergeLinks } from '../src/presentation/links.js';
import { prunedBranches, treeRows } from '../src/presentation/tree-rows.js';
import type { Report } from '../src/reasoning/report/report.js';
import { Button } from './controls.js';
import { Details } from './details.js';
import { Graph } from './graph.js';
import { Tree } from './tree.js';
import type { ViewProps } from './view.js';

export function Reasoning({
  report,
  narrow,
  view,
  change,
}: ViewProps & { report: Report; narrow: boolean }): VNode {
  const { state, collapsed } = view;
  const [chosen, choose] = useState<'graph' | 'outline'>();
  const shape = chosen ?? (narrow ? 'outline' : 'graph');
  // Nothing is folded away while the tree still grows.
  const showPruned = view.showPruned || state.kind !== 'done';
  const rows = useMemo(() => treeRows(report, { collapsed, showPruned }), [report, collapsed, showPruned]);
  const links = useMemo(() => mergeLinks(report), [report.relations]);
  const pruned = state.kind === 'done' ? prunedBranches(report).size : 0;
  const branches = rows
    .filter(({ depth, descendants }) => depth > 0 && descendants > 0)
    .map(({ node }) => node.id);
  const anyCollapsed = rows.some((row) => row.collapsed);
  const selected = rows.find(({ node }) => node.id === view.selection?.id)?.node;
  const tree = { report, rows, links, selected: selected?.id, view, change };

  return (
    <section class="reasoning" aria-labelledby="reasoning">
      <div class="toolbar">
        <h2 id="reasoning">Reasoning</h2>
        {pruned > 0 && (
          <Button
            pressed={view.showPruned}
            title="Statements that bear on nothing, or that the model was not consistent about"
            onClick={() => change({ type: 'togglePruned' })}
          >
            Set aside ({pruned})
          </Button>
        )}
        {branches.length > 0 && (
          <Button
            icon={anyCollapsed ? 'expand-all' : 'collapse-all'}
            title={anyCollapsed ? 'Expand all' : 'Collapse all'}
            onClick={() =>
              change({
                type: 'collapse',
                ids: anyCollapsed ? [...collapsed] : branches,
                collapsed: !anyCollapsed,
              })
            }
          />
        )}
        <div class="segmented" role="group" aria-label="View">
          <Button pressed={shape === 'graph'} onClick={() => choose('graph')}>
            Graph
          </Button>
          <Button pressed={shape === 'outline'} onClick={() => choose('outline')}>
            Outline
          </Button>
        </div>
      </div>
      {shape === 'graph' ? <Graph {...tree} /> : <Tree {...tree} />}
      {selected && <Details report={report} node={selected} links={links} view={view} change={change} />}
    </section>
  );
}
