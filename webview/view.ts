import { prunedBranches, treeRows } from '../src/presentation/tree-rows.js';
import { pinNode } from '../src/reasoning/report/argue.js';
import { describeFailure } from '../src/core/errors.js';
import type { Report } from '../src/reasoning/report/report.js';
import type { DoneState, HostMessage, PanelState } from './protocol.js';

/** What the host sent, and what the reader has done with it. */
export interface View {
  readonly state: PanelState;
  /** The reports that Undo returns to, the latest last. */
  readonly earlier: readonly Report[];
  /** A new object for each act of selecting, so that selecting again brings the statement into view again. */
  readonly selection: { readonly id: string } | null;
  readonly collapsed: ReadonlySet<string>;
  readonly showPruned: boolean;
}

export type Change =
  | HostMessage
  | { readonly type: 'deselect' }
  | {
      readonly type: 'pin';
      readonly pins: readonly { readonly id: string; readonly value: boolean | null }[];
    }
  | { readonly type: 'undo' }
  /** The solver refused, as it does for a saved report that is too tangled. */
  | { readonly type: 'fail'; readonly error: unknown }
  | { readonly type: 'collapse'; readonly ids: readonly string[]; readonly collapsed: boolean }
  | { readonly type: 'togglePruned' };

export interface ViewProps {
  readonly view: View;
  readonly change: (change: Change) => void;
}

export const INITIAL_VIEW: View = {
  state: { kind: 'empty' },
  earlier: [],
  selection: null,
  collapsed: new Set(),
  showPruned: false,
};

const UNDO_STEPS = 100;
const LARGE_TREE = 40;

export function updateView(view: View, change: Change): View {
  const { state, earlier } = view;
  switch (change.type) {
    case 'state':
      return receive(view, change.state, change.sameReport);
    case 'select':
      return select(view, change.nodeId);
    case 'deselect':
      return { ...view, selection: null };
    case 'pin': {
      if (state.kind !== 'done' || state.busy) return view;
      try {
        const report = change.pins.reduce(
          (report, { id, value }) => pinNode(report, id, value),
          state.report,
        );
        return { ...view, state: withReport(state, report), earlier: remember(view, state.report) };
      } catch (error) {
        return updateView(view, { type: 'fail', error });
      }
    }
    case 'undo': {
      const report = earlier.at(-1);
      if (state.kind !== 'done' || state.busy || !report) return view;
      return { ...view, state: withReport(state, report), earlier: earlier.slice(0, -1) };
    }
    case 'fail':
      return state.kind === 'done'
        ? { ...view, state: { ...state, failure: describeFailure(change.error) } }
        : view;
    case 'collapse': {
      const others = [...view.collapsed].filter((id) => !change.ids.includes(id));
      return { ...view, collapsed: new Set(change.collapsed ? [...others, ...change.ids] : others) };
    }
    case 'togglePruned':
      return { ...view, showPruned: !view.showPruned };
  }
}

export function reportOf(state: PanelState): Report | undefined {
  return 'report' in state ? state.report : undefined;
}

export function checkIdOf(state: PanelState): string | undefined {
  return 'checkId' in state ? state.checkId : undefined;
}

function receive(view: View, state: PanelState, sameReport = false): View {
  const before = view.state;
  const isGrown = reportOf(before)?.brief && !reportOf(state)?.brief;
  if (checkIdOf(before) !== checkIdOf(state) || isGrown)
    return { ...INITIAL_VIEW, state, collapsed: collapsedAtFirst(state) };
  if (state.kind !== 'done' || before.kind !== 'done') return { ...view, state, earlier: [] };
  if (sameReport) return { ...view, state: { ...withReport(state, before.report), failure: state.failure } };

  const known = new Set(before.report.nodes.map(({ id }) => id));
  const added = state.report.nodes.filter(({ id }) => !known.has(id));
  const pins = ({ nodes }: Report): string => nodes.map(({ pin }) => pin).join();
  if (added.length === 0 && pins(state.report) === pins(before.report)) return { ...view, state };

  // What the reader asked for is shown, even where the solver sets it aside.
  const next: View = { ...view, state, earlier: remember(view, before.report) };
  const own = added.find(({ kind }) => kind === 'user');
  return own ? select(next, own.id) : added.reduce((shown, { id }) => reveal(shown, id), next);
}

/** A large tree opens at its first two levels. */
function collapsedAtFirst(state: PanelState): Set<string> {
  const rows = state.kind === 'done' ? treeRows(state.report) : [];
  return new Set(
    rows.filter(({ depth }) => rows.length > LARGE_TREE && depth === 2).map(({ node }) => node.id),
  );
}

/** A pin that has changed is no longer the one that was kept. */
function withReport(state: DoneState, report: Report): DoneState {
  const pinIn = ({ nodes }: Report, id: string): boolean | undefined =>
    nodes.find((node) => node.id === id)?.pin;
  const keptFacts = state.keptFacts?.filter((id) => pinIn(report, id) === pinIn(state.report, id));
  return { ...state, report, keptFacts, failure: undefined };
}

function remember({ earlier }: View, report: Report): Report[] {
  return [...earlier, report].slice(-UNDO_STEPS);
}

function select(view: View, id: string): View {
  return { ...reveal(view, id), selection: { id } };
}

function reveal(view: View, id: string): View {
  const report = reportOf(view.state);
  if (!report) return view;
  const parents = new Map(report.nodes.map((node) => [node.id, node.parent]));
  const collapsed = new Set(view.collapsed);
  for (let above = parents.get(id); above; above = parents.get(above)) collapsed.delete(above);
  const folded = view.state.kind === 'done' && prunedBranches(report).has(id);
  return { ...view, collapsed, showPruned: view.showPruned || folded };
}
