import type { VNode } from 'preact';
import { linkLabel, linksOf, otherEnd, visibleLinks, type Link } from '../src/presentation/links.js';
import { describeStatement } from '../src/presentation/statement.js';
import { headline, percent } from '../src/presentation/wording.js';
import { isUsersPin } from '../src/reasoning/report/argue.js';
import type { Report, TreeNode } from '../src/reasoning/report/report.js';
import { SourceButton } from './answer.js';
import { UndoButton } from './argue.js';
import { STANDINGS } from './card.js';
import { Button, VerdictGlyph } from './controls.js';
import { send } from './host.js';
import type { DoneState } from './protocol.js';
import { Activity, Fault } from './states.js';
import type { ViewProps } from './view.js';

interface DetailsProps extends ViewProps {
  readonly report: Report;
  readonly node: TreeNode;
  readonly links: readonly Link[];
}

export function Details({ report, node, links, view, change }: DetailsProps): VNode {
  const { state } = view;
  const { role, standing, status } = describeStatement(report, node);
  const own = linksOf(node.id, links);
  const visible = visibleLinks(own);
  return (
    <section class="details" aria-label="Selected statement">
      <header>
        {state.kind === 'done' && <Actions state={state} node={node} change={change} />}
        <Button icon="close" title="Close (Escape)" onClick={() => deselect(change)} />
      </header>
      <div class="details-body" tabIndex={0} role="group" aria-label="Beliefs and links">
        <div>
          <h3>{role}</h3>
          <Belief text={node.text} probability={node.pTrue} />
          {state.kind === 'done' && <SourceButton state={state} node={node} />}
          {node.negation && <h3>Its negation</h3>}
          {node.negation && <Belief text={node.negation} probability={node.pTrueOfNegation} />}
          {state.kind === 'done' && (node.kind !== 'claim' || node.pin !== undefined) && (
            <p class="muted">
              <strong>{status}.</strong> {STANDINGS[standing].meaning}
              {node.marginal !== null &&
                node.pin === undefined &&
                ` All things considered, ${percent(node.marginal)} likely.`}
            </p>
          )}
        </div>
        <div>
          <h3>Links</h3>
          {own.length === 0 && <p class="muted">The verifier linked it to no other statement.</p>}
          <ul>
            {own.map((link) => {
              const other = report.nodes.find(({ id }) => id === otherEnd(link, node.id))!;
              return (
                <li key={link.kind + other.id}>
                  <button class="entry" onClick={() => change({ type: 'select', nodeId: other.id })}>
                    <span>
                      <strong class={visible.includes(link) ? link.kind : undefined}>
                        {linkLabel(link, node.id)}
                      </strong>{' '}
                      <bdi>{other.text}</bdi>
                    </span>
                    <span class="figure" title="The strength of the link (natural language inference)">
                      {percent(link.strength)}
                    </span>
                  </button>
                </li>
              );
            })}
          </ul>
        </div>
      </div>
      {state.kind === 'done' && (
        <footer class={report.verdict}>
          {state.failure && <Fault message={state.failure.message} quiet />}
          {state.busy ? (
            <Activity stage={state.busy} />
          ) : (
            <p>
              <VerdictGlyph verdict={report.verdict} /> {headline(report)}
              <UndoButton state={state} view={view} change={change} />
            </p>
          )}
        </footer>
      )}
    </section>
  );
}

/** The keyboard's focus goes back to the statement. */
export function deselect(change: ViewProps['change']): void {
  document.querySelector<HTMLElement>('[role=treeitem][aria-selected=true]')?.focus({ preventScroll: true });
  change({ type: 'deselect' });
}

function Actions({
  state,
  node,
  change,
}: Pick<ViewProps, 'change'> & { state: DoneState; node: TreeNode }): VNode {
  const { checkId, report } = state;
  const busy = Boolean(state.busy);
  const kept = state.keptFacts?.includes(node.id);
  return (
    <div class="actions">
      <div class="segmented" role="group" aria-label="Pin">
        {[true, false].map((value) => (
          <Button
            icon={node.pin === value ? 'pinned' : 'pin'}
            title={
              node.pin === value
                ? 'Remove the pin'
                : `Hold it ${value} and solve again (${value ? 'T' : 'F'})`
            }
            pressed={node.pin === value}
            disabled={busy}
            onClick={() =>
              change({ type: 'pin', pins: [{ id: node.id, value: node.pin === value ? null : value }] })
            }
          >
            {`Pin ${value}`}
          </Button>
        ))}
      </div>
      {/* A check that kept the language model out of it stays that way. */}
      {report.model && !report.brief && node.kind !== 'evidence' && (
        <Button
          icon="type-hierarchy-sub"
          title="Ask the model why it would be true, and why false"
          disabled={busy}
          onClick={() => send({ type: 'digDeeper', checkId, nodeId: node.id })}
        >
          Dig deeper
        </Button>
      )}
      {isUsersPin(node) && (
        <Button
          icon={kept ? 'check' : 'bookmark'}
          title="Later checks in this workspace use known facts"
          disabled={busy || kept}
          onClick={() => send({ type: 'keepFact', checkId, nodeId: node.id })}
        >
          {kept ? 'Kept as a known fact' : 'Keep as a known fact'}
        </Button>
      )}
    </div>
  );
}

function Belief({ text, probability }: { text: string; probability: number | null }): VNode {
  return (
    <p class="entry">
      <bdi>{text}</bdi>
      {probability !== null && (
        <span class="figure" title="The probability that the model answers True, asked about this alone">
          <span class="unseen">The model says </span>
          {percent(probability)} true
        </span>
      )}
    </p>
  );
}
