/** Every message between the extension and the panel. The panel imports only types from here. */
import * as z from 'zod';
import type { Failure } from '../src/core/errors.js';
import { reportSchema } from '../src/reasoning/report/schema.js';
import type { Report } from '../src/reasoning/report/report.js';

export type HostMessage =
  | {
      readonly type: 'state';
      readonly state: PanelState;
      /** The host has not changed the report. The page keeps its own, which may hold a pin that is still on its way. */
      readonly sameReport?: boolean;
    }
  /** Follows the state that holds the node. */
  | { readonly type: 'select'; readonly nodeId: string };

export type PanelState =
  | { readonly kind: 'empty' }
  | {
      readonly kind: 'downloading';
      readonly claim: string;
      /** Such as "Downloading the verifier". */
      readonly stage: string;
      /** Absent while a step has no measure. */
      readonly bytes?: { readonly done: number; readonly total: number };
    }
  | {
      readonly kind: 'running';
      readonly checkId: string;
      readonly claim: string;
      readonly stage: string;
      /** Provisional: its tree is drawn, its verdict is not. */
      readonly report?: Report;
    }
  | DoneState
  /** The codes `cancelled` and `interrupted` are shown as a pause, not as a fault. */
  | { readonly kind: 'error'; readonly claim?: string; readonly failure: Failure };

export interface DoneState {
  readonly kind: 'done';
  /** A different report under the same id is a step that Undo takes back. */
  readonly checkId: string;
  readonly report: Report;
  /** Where the claim stands, such as "notes.md:12". Absent for a report opened from a file. */
  readonly origin?: string;
  /** Whether the claim still stands unchanged in a document that can be edited. */
  readonly canApplyCorrection?: boolean;
  /** The nodes whose present pin is in the workspace's known facts. */
  readonly keptFacts?: readonly string[];
  /** The stage of a running `addStatement`, `digDeeper` or `growTree`. The panel offers Cancel and holds back other changes. */
  readonly busy?: string;
  /** Why the last action failed. The report stays. */
  readonly failure?: Failure;
}

export type PanelMessage = z.infer<typeof panelMessageSchema>;

const checkId = z.string();
const nodeId = z.string();

/** The host parses whatever it receives with this, and drops a message whose `checkId` it does not show. */
export const panelMessageSchema = z.discriminatedUnion('type', [
  /** The page has loaded, or loaded again: the host sends its state. */
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('cancel') }),
  /** Checks the shown claim again. */
  z.object({ type: z.literal('retry') }),
  z.object({ type: z.literal('chooseModel') }),
  /** After a pin or an undo. The panel has drawn it already, so the host sends no state back. */
  z.object({ type: z.literal('reportChanged'), checkId, report: reportSchema }),
  z.object({ type: z.literal('addStatement'), checkId, text: z.string() }),
  z.object({ type: z.literal('digDeeper'), checkId, nodeId }),
  /** Replaces a brief report with a full one. */
  z.object({ type: z.literal('growTree'), checkId }),
  z.object({ type: z.literal('keepFact'), checkId, nodeId }),
  /** Opens the place where the claim stands. */
  z.object({ type: z.literal('openOrigin'), checkId }),
  z.object({ type: z.literal('openSource'), checkId, nodeId }),
  z.object({ type: z.literal('applyCorrection'), checkId }),
  z.object({ type: z.literal('copyMarkdown'), checkId }),
  z.object({ type: z.literal('save'), checkId, format: z.enum(['json', 'svg', 'html']) }),
]);
