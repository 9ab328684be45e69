import type { Lookup } from '../workspace/lookup/lookup.js';
import { isZim } from '../workspace/lookup/settings.js';
import type { ConnectionOptions, LookupOptions } from './options.js';
import { showStatus } from './progress.js';

export async function lookupFrom(
  { lookup: addresses, contact, cache }: LookupOptions & ConnectionOptions,
  sources: readonly string[],
  signal: AbortSignal,
): Promise<Lookup | undefined> {
  if (!addresses && !sources.some(isZim)) return undefined;
  const { openLookup } = await import('../workspace/lookup/lookup.js');
  return openLookup({ addresses, sources, contact, cache }, signal);
}

let isSuggested = false;

export function onLookupMissed(): void {
  if (isSuggested) return;
  isSuggested = true;
  showStatus('');
  console.error(
    'maieutic: An encyclopedia may settle what stays unclear. Add --lookup wikipedia, which sends it keywords, or --source FILE.zim to stay offline.',
  );
}
