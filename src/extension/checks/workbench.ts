import type { Host } from '../host.js';
import type { Panel } from '../panel/panel.js';
import type { Tasks } from '../tasks.js';
import type { History } from './history.js';
import type { RunningChecks } from './running.js';

/** What Check Claim and the panel's actions work with. */
export interface Workbench {
  readonly host: Host;
  readonly tasks: Tasks;
  readonly history: History;
  readonly running: RunningChecks;
  readonly panel: Panel;
}
