import type { VNode } from 'preact';
import { leaningSoFar } from '../src/presentation/answer.js';
import { Button, Icon, ProgressBar } from './controls.js';
import { send } from './host.js';
import type { PanelState } from './protocol.js';

type State<Kind> = Extract<PanelState, { kind: Kind }>;

export function Empty(): VNode {
  return (
    <section class="empty">
      <Icon name="type-hierarchy-sub" />
      <h1>Check a claim, and see why</h1>
      <p>
        Select a sentence in any document and run <strong>Maieutic: Check Claim</strong>. You get a verdict
        and the reasons for and against it, and you can argue with each of them.
      </p>
      <Button look="secondary" onClick={() => send({ type: 'chooseModel' })}>
        Choose a model
      </Button>
    </section>
  );
}

export function Working({ state }: { state: State<'downloading' | 'running'> }): VNode {
  const bytes = state.kind === 'downloading' && state.bytes?.total ? state.bytes : undefined;
  const provisional = state.kind === 'running' && state.report && leaningSoFar(state.report);
  return (
    <section class="answer">
      <header class="verdict">
        <Icon name={state.kind === 'downloading' ? 'cloud-download' : 'loading codicon-modifier-spin'} />
        <h1>{state.kind === 'downloading' ? 'Getting ready' : 'Checking'}</h1>
      </header>
      <Claim text={state.claim} />
      {provisional && <p>{provisional}</p>}
      <Activity
        stage={
          bytes ? `${state.stage}: ${megabytes(bytes.done)} of ${megabytes(bytes.total)} MB` : state.stage
        }
        fraction={bytes && bytes.done / bytes.total}
      />
      {state.kind === 'downloading' && (
        <p class="muted">This happens once. If you cancel, the download picks up where it stopped.</p>
      )}
    </section>
  );
}

export function Activity({ stage, fraction }: { stage: string; fraction?: number }): VNode {
  return (
    <div class="activity">
      <ProgressBar label={stage} fraction={fraction} />
      <p>{stage}</p>
      <Button look="secondary" onClick={() => send({ type: 'cancel' })}>
        Cancel
      </Button>
    </div>
  );
}

const PAUSES = new Map([
  ['cancelled', 'Cancelled'],
  ['interrupted', 'Interrupted'],
]);

export function Failed({ state: { claim, failure } }: { state: State<'error'> }): VNode {
  const pause = PAUSES.get(failure.code);
  return (
    <section class="answer">
      <header class="verdict">
        <Icon name={pause ? 'debug-pause' : 'warning'} />
        <h1>{pause ?? 'Not checked'}</h1>
      </header>
      {claim && <Claim text={claim} />}
      {failure.code === 'interrupted' && <p>{failure.message}</p>}
      {!pause && <Fault message={failure.message} />}
      <div class="actions">
        {claim && (
          <Button look="primary" onClick={() => send({ type: 'retry' })}>
            Try again
          </Button>
        )}
        <Button look="secondary" onClick={() => send({ type: 'chooseModel' })}>
          Choose a model
        </Button>
      </div>
    </section>
  );
}

/** `quiet` is for a second copy, which a screen reader should not announce again. */
export function Fault({ message, quiet }: { message: string; quiet?: boolean }): VNode {
  return (
    <p class="callout fault" role={quiet ? undefined : 'alert'}>
      {message}
    </p>
  );
}

export function Claim({ text }: { text: string }): VNode {
  return (
    <blockquote class={text.length > 240 ? 'claim long' : 'claim'} dir="auto">
      {text}
    </blockquote>
  );
}

function megabytes(bytes: number): string {
  return Math.round(bytes / 1e6).toLocaleString('en');
}
