import type { VNode } from 'preact';
import { describeStatement, shortStatus, sourceLabel, type Standing } from '../src/presentation/statement.js';
import type { Card } from '../src/presentation/tree-layout.js';
import type { TreeRow } from '../src/presentation/tree-rows.js';
import { headline, percent } from '../src/presentation/wording.js';
import type { Report } from '../src/reasoning/report/report.js';
import { Icon, VerdictGlyph } from './controls.js';
import { send } from './host.js';
import type { PanelState } from './protocol.js';
import type { ViewProps } from './view.js';

interface CardProps extends Pick<ViewProps, 'change'> {
  readonly report: Report;
  readonly state: PanelState;
  readonly row: TreeRow;
  /** Its place on the graph. Absent in the outline. */
  readonly card: Card | undefined;
  readonly selected: boolean;
  readonly dimmed: boolean;
  readonly tabStop: boolean;
  readonly onFocus: () => void;
}

export const STANDINGS: Readonly<Record<Standing, { icon: string; meaning: string }>> = {
  accepted: {
    icon: 'check',
    meaning: 'True in the most consistent reading of all the statements (MAX-SAT).',
  },
  rejected: {
    icon: 'close',
    meaning: 'False in the most consistent reading of all the statements (MAX-SAT).',
  },
  overruled: {
    icon: 'law',
    meaning: 'On its own it seemed otherwise, but the other statements outweigh that.',
  },
  contradicted: { icon: 'law', meaning: 'The passage under it says otherwise, so it is held false.' },
  known: { icon: 'bookmark', meaning: "Held fixed by the workspace's known facts." },
  pinned: { icon: 'pinned', meaning: 'Held fixed by you. Everything else is solved around it.' },
  pruned: {
    icon: 'circle-slash',
    meaning:
      'Pruned: it bears on nothing, or the model could not tell it from its negation. Pin it to make it count.',
  },
  silent: { icon: 'circle-slash', meaning: 'It is the nearest passage, but says nothing either way.' },
  open: { icon: 'ellipsis', meaning: 'The solver has not weighed it.' },
};

export function StatementCard({
  report,
  state,
  row,
  card,
  selected,
  dimmed,
  tabStop,
  onFocus,
  change,
}: CardProps): VNode {
  const { node, depth, descendants, collapsed } = row;
  const { role, side, standing, status, belief } = describeStatement(report, node);
  const short = shortStatus({ standing, status });
  const done = state.kind === 'done';
  const isClaim = depth === 0;
  const classes = [
    'card',
    isClaim ? 'root' : side,
    done && (isClaim ? report.verdict : standing),
    dimmed && 'dimmed',
    done && !isClaim && node.value === false && 'false',
  ];
  return (
    <div
      class={classes.filter(Boolean).join(' ')}
      style={
        card
          ? { left: `${card.x}px`, top: `${card.y}px`, width: `${card.width}px`, height: `${card.height}px` }
          : { '--depth': Math.min(depth, 6) }
      }
      role="treeitem"
      aria-level={depth + 1}
      aria-selected={selected}
      aria-expanded={descendants > 0 ? !collapsed : undefined}
      tabIndex={tabStop ? 0 : -1}
      onFocus={onFocus}
      onClick={() => change({ type: 'select', nodeId: node.id })}
    >
      <div class="card-head">
        <span class="role">{role} </span>
        {done && isClaim && (
          <span class="status">
            <VerdictGlyph verdict={report.verdict} />
            {headline(report)}{' '}
          </span>
        )}
        {done && !isClaim && (
          <span class="status" title={STANDINGS[standing].meaning}>
            <Icon name={STANDINGS[standing].icon} />
            {short}
            <span class="unseen">{status.slice(short.length)} </span>
          </span>
        )}
        {!isClaim && belief !== null && (
          <span
            class="belief"
            title="The model's belief: its probability for the statement, set against that for the negation"
          >
            <span class="unseen">belief </span>
            <span class="meter" style={{ '--share': belief }} />
            {percent(belief)}{' '}
          </span>
        )}
      </div>
      <div class="card-text" dir="auto">
        {card ? card.lines.join('\n') : node.text}
      </div>
      {node.source && (
        <div
          class="source"
          title={sourceLabel(node.source)}
          onClick={() => done && send({ type: 'openSource', checkId: state.checkId, nodeId: node.id })}
        >
          <bdi>{sourceLabel(node.source)}</bdi>
        </div>
      )}
      {descendants > 0 && !isClaim && (
        <span
          class="twisty"
          aria-hidden="true"
          title={collapsed ? 'Expand' : 'Collapse'}
          onClick={(event) => {
            event.stopPropagation();
            change({ type: 'collapse', ids: [node.id], collapsed: !collapsed });
          }}
        >
          {collapsed ? `+${descendants}` : <Icon name={card ? 'chevron-left' : 'chevron-down'} />}
        </span>
      )}
    </div>
  );
}
