import { pinNode } from '../../src/reasoning/report/argue.js';
import { DEFAULT_PROFILE } from '../../src/reasoning/calibration/profile.js';
import type { Report } from '../../src/reasoning/report/report.js';
import type { DoneState, PanelState } from '../../webview/protocol.js';
import { sampleReport } from '../fakes.js';
import {
  bareReport,
  compoundReport,
  disputedReport,
  fullReport,
  groundedReport,
} from '../presentation/reports.js';

export function done(report: Report, fields: Partial<DoneState> = {}): DoneState {
  return { kind: 'done', checkId: 'one', report, origin: 'notes.md:12', canApplyCorrection: true, ...fields };
}

const claim = 'Whales are fish.';

/** One of everything that the panel can show. */
export const STATES = {
  empty: { kind: 'empty' },
  downloading: {
    kind: 'downloading',
    claim,
    stage: 'Downloading the verifier',
    bytes: { done: 310e6, total: 738e6 },
  },
  running: { kind: 'running', checkId: 'one', claim, stage: 'Writing explanations', report: sampleReport() },
  error: {
    kind: 'error',
    claim,
    failure: {
      code: 'unreachable',
      message: 'The model server did not answer. Start it, or choose another model.',
    },
  },
  supported: done(bareReport('Whales are mammals.', 0.97, { method: 'direct' })),
  brief: done(
    bareReport('Whales are mammals.', 0.97, {
      brief: true,
      profile: { ...DEFAULT_PROFILE, briefBelief: 0.5 },
    }),
  ),
  refuted: done(fullReport()),
  grounded: done(groundedReport()),
  compound: done(compoundReport()),
  unclear: done(disputedReport()),
  unverifiable: done(
    bareReport('Whales are the loveliest animals.', null, {
      unverifiable: 'This is an opinion, so reasoning cannot settle it.',
    }),
  ),
  pinned: done(pinNode(pinNode(pinNode(sampleReport(), 'T0', true), 'F0', false), 'F1', false)),
} satisfies Record<string, PanelState>;
