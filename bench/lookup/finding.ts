import { triage } from '../../src/claims/triage.js';
import { lookupQuery } from '../../src/evidence/encyclopedia/query.js';
import { openLookup } from '../../src/workspace/lookup/lookup.js';
import type { LookupSettings } from '../../src/workspace/lookup/settings.js';

/** Claims that are not looked up, because they seem private or are opinions, count as misses in the second share. */
export async function measureFinding(
  name: string,
  rows: readonly { claim: string; page: string }[],
  settings: LookupSettings,
): Promise<void> {
  const { signal } = new AbortController();
  const lookup = (await openLookup(settings, signal))!;
  const count = { found: 0, foundIfGeneral: 0, articles: 0 };
  const start = performance.now();
  for (const { claim, page } of rows) {
    const [evidence] = await lookup.search(lookupQuery(claim), signal);
    const titles = new Set(evidence!.passages.map(({ headings }) => headings[0]));
    count.articles += titles.size;
    count.found += Number(titles.has(page));
    count.foundIfGeneral += Number(titles.has(page) && triage(claim).kind === 'general');
    if (!titles.has(page)) console.error(`${name} missed ${page}: ${claim}`);
  }
  const each = (total: number): string => (total / rows.length).toFixed(1);
  console.log(
    `${name}: ${rows.length} claims, page found for ${each(100 * count.found)}% (${each(100 * count.foundIfGeneral)}% after triage), ${each(count.articles)} articles and ${each(performance.now() - start)} ms each`,
  );
}
