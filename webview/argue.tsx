import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { counted, headline } from '../src/presentation/wording.js';
import { isUsersPin, pinNode, smallestFlip, type Pin } from '../src/reasoning/report/argue.js';
import { CLAIM_ID, type Report } from '../src/reasoning/report/report.js';
import { Button, Icon, VerdictGlyph } from './controls.js';
import { send } from './host.js';
import type { DoneState } from './protocol.js';
import { Activity, Fault } from './states.js';
import type { ViewProps } from './view.js';

type ArgueProps = ViewProps & { readonly state: DoneState };

export function Argue({ state, view, change }: ArgueProps): VNode {
  const { report, checkId } = state;
  const busy = Boolean(state.busy);
  const pinned = report.nodes.filter(isUsersPin);
  const unpin = (): void =>
    change({ type: 'pin', pins: pinned.map(({ id, known }) => ({ id, value: known ?? null })) });
  const growTree = (): void => send({ type: 'growTree', checkId });
  // Once, so that Cancel holds. Opening a saved report, which has no origin, asks no model anything.
  useEffect(() => void (report.brief && state.origin && growTree()), []);
  return (
    <section class="argue" aria-labelledby="argue">
      <div class="toolbar">
        <h2 id="argue">Argue with it</h2>
        {pinned.length > 0 && (
          <Button disabled={busy} onClick={unpin}>
            Clear {counted(pinned.length, 'pin')}
          </Button>
        )}
        <UndoButton state={state} view={view} change={change} />
      </div>
      <AddStatement state={state} />
      {report.nodes.length > 1 && report.probability !== null && (
        <WhatWouldChange state={state} view={view} change={change} />
      )}
      {(report.brief || (report.nodes.length === 1 && report.model && report.verdict !== 'unverifiable')) && (
        <Button
          look="link"
          disabled={busy}
          onClick={report.brief ? growTree : () => send({ type: 'digDeeper', checkId, nodeId: CLAIM_ID })}
        >
          Ask the model for reasons
        </Button>
      )}
      {state.busy && <Activity stage={state.busy} />}
      {state.failure && <Fault message={state.failure.message} />}
    </section>
  );
}

export function UndoButton({ state, view, change }: ArgueProps): VNode {
  const disabled = Boolean(state.busy) || view.earlier.length === 0;
  return <Button icon="discard" title="Undo" disabled={disabled} onClick={() => change({ type: 'undo' })} />;
}

function AddStatement({ state: { checkId, report, busy } }: { state: DoneState }): VNode {
  const [text, setText] = useState('');
  // The text stays until the statement is in the tree, so that a failure loses nothing.
  const own = report.nodes.filter(({ kind }) => kind === 'user').length;
  useEffect(() => setText(''), [own]);
  const disabled = Boolean(busy) || text.trim() === '';
  const add = (): void => send({ type: 'addStatement', checkId, text });
  return (
    <div class="add">
      <input
        aria-label="A statement of your own"
        placeholder="Add something that you know"
        dir="auto"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && !event.isComposing && !disabled && add()}
      />
      <Button look="secondary" disabled={disabled} onClick={add}>
        Add
      </Button>
    </div>
  );
}

interface Flip {
  readonly of: Report;
  readonly pins: readonly Pin[] | null;
  readonly outcome: Report | undefined;
}

/** The search takes many solves, so it runs when asked and never holds up a pin. */
function WhatWouldChange({ state: { report, busy }, change }: ArgueProps): VNode {
  const [found, setFound] = useState<Flip>();
  const flip = found?.of === report ? found : undefined;
  const search = (): void => {
    try {
      const pins = smallestFlip(report);
      setFound({
        of: report,
        pins,
        outcome: pins?.reduce((next, { id, value }) => pinNode(next, id, value), report),
      });
    } catch (error) {
      change({ type: 'fail', error });
    }
  };
  const { pins, outcome } = flip ?? {};
  return (
    <div class="flip">
      <button class="entry" aria-expanded={Boolean(flip)} onClick={flip ? () => setFound(undefined) : search}>
        <Icon name={flip ? 'chevron-down' : 'chevron-right'} />
        <span>What would change this verdict?</span>
      </button>
      {pins === null && (
        <p class="muted">No small set of these statements changes it. Add one of your own, or dig deeper.</p>
      )}
      {pins && outcome && (
        <>
          <ul>
            {pins.map(({ id, value }, index) => (
              <li key={id}>
                <button class="entry" onClick={() => change({ type: 'select', nodeId: id })}>
                  <span>
                    <strong>
                      {index === 0 ? 'If' : 'And'} this were {String(value)}:
                    </strong>{' '}
                    <bdi>{report.nodes.find((node) => node.id === id)?.text}</bdi>
                  </span>
                </button>
              </li>
            ))}
          </ul>
          <div class="actions">
            <p class={`outcome ${outcome.verdict}`}>
              <span class="muted">Then </span>
              <VerdictGlyph verdict={outcome.verdict} /> {headline({ ...outcome, basis: 'model' })}
            </p>
            <Button
              look="secondary"
              disabled={Boolean(busy)}
              onClick={() => {
                change({ type: 'pin', pins });
                change({ type: 'select', nodeId: pins[0]!.id });
              }}
            >
              Try it
            </Button>
          </div>
        </>
      )}
    </div>
  );
}
