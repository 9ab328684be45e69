/** The milliseconds for which a server that turned a request away asks to be left alone, if its headers say. */
export function retryAfter(headers: Headers): number | undefined {
  const header = headers.get('retry-after') ?? '';
  const wait = [
    parseFloat(headers.get('retry-after-ms') ?? ''),
    header ? Number(header) * 1000 : NaN,
    Date.parse(header) - Date.now(),
    // The IETF's form, such as `"api";r=0;t=55`: none remaining, for 55 seconds.
    Number(/;\s*r=0;\s*t=(\d+)/.exec(headers.get('ratelimit') ?? '')?.[1]) * 1000,
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
