import { formatBytes, type StoreProgress } from '../models/store/host.js';
import { plainText } from '../presentation/plain-text.js';

const BAR_WIDTH = 20;

/** Replaces the status line on a terminal; the empty string clears it. Logs get nothing. */
export function showStatus(text: string): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(`\r\x1b[K${plainText(text).slice(0, (process.stderr.columns || 80) - 1)}`);
}

export function downloadActivity({ model, stage, bytes }: StoreProgress): string {
  return {
    waiting: `Waiting for another window to fetch ${model}`,
    downloading: `Downloading ${model}${bytes ? ` (${formatBytes(bytes)})` : ''}`,
    'rate-limited': `Waiting up to five minutes for the hub's rate limit, to fetch ${model}`,
    preparing: `Preparing ${model}`,
    ready: `Loading ${model}`,
  }[stage];
}

/** A bar on a terminal, and a line for each tenth in a log. */
export function downloadProgress(): (progress: StoreProgress) => void {
  const logged = new Set<string>();
  return (progress) => {
    const { stage, fraction } = progress;
    if (stage === 'ready') return showStatus('');
    const filled = Math.floor(fraction * BAR_WIDTH);
    const activity = downloadActivity(progress);
    const line = `[${'#'.repeat(filled).padEnd(BAR_WIDTH, '.')}] ${Math.floor(fraction * 100)}% ${activity}`;
    if (process.stderr.isTTY) return showStatus(line);
    const step = `${activity} ${Math.floor(fraction * 10)}`;
    if (!logged.has(step)) console.error(plainText(line));
    logged.add(step);
  };
}
