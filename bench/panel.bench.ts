// From a click on a pin to the redrawn verdict, in Chromium, on the built webview.
import { pinNode, smallestFlip } from '../src/reasoning/report/argue.js';
import { startPanelHost } from '../test/panel/panel-host.js';
import { done } from '../test/panel/states.js';
import { fullReport, hugeReport } from '../test/presentation/reports.js';

const PINS = 60;

/** Runs in the page. A message posted from a frame's callback arrives after that frame is painted. */
const PIN_AND_TIME = `async (turn) => {
  const before = document.querySelector('[role=tree]').textContent;
  const button = document.querySelectorAll('[aria-label=Pin] button')[turn % 2];
  await new Promise((done) => setTimeout(done, 40 + Math.random() * 17));
  const start = performance.now();
  button.click();
  document.body.getBoundingClientRect();
  const laidOut = performance.now() - start;
  await new Promise((done) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = done;
    port2.postMessage(null);
  }));
  const painted = performance.now() - start;
  if (document.querySelector('[role=tree]').textContent === before) throw new Error('The pin changed nothing.');
  return { laidOut, painted };
}`;

export async function run(): Promise<void> {
  const host = await startPanelHost();
  try {
    for (const report of [fullReport(), hugeReport()]) {
      await host.show(done(report));
      if (report.nodes.length > 19) await host.page.getByRole('button', { name: 'Expand all' }).click();
      await host.post({ type: 'select', nodeId: 'F0' });
      const pins: { laidOut: number; painted: number }[] = [];
      for (let turn = 0; turn < PINS; turn++)
        pins.push(await host.page.evaluate(`(${PIN_AND_TIME})(${turn})`));
      console.log(`${report.nodes.length} statements, ${report.relations.length} relations, ${PINS} pins`);
      print(
        'solving alone (Node)',
        pins.map((_, turn) => timed(() => pinNode(report, 'F0', turn % 2 === 0))),
      );
      print(
        'pin to layout',
        pins.map(({ laidOut }) => laidOut),
      );
      print(
        'pin to painted frame',
        pins.map(({ painted }) => painted),
      );
      print(
        'what would change (Node)',
        [1, 2, 3].map(() => timed(() => smallestFlip(report))),
      );
    }
  } finally {
    await host.close();
  }
}

function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function print(label: string, times: readonly number[]): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): string => sorted[Math.floor(share * sorted.length)]!.toFixed(1).padStart(7);
  console.log(`  ${label.padEnd(26)} median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
}
