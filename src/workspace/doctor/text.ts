import { plainText } from '../../presentation/plain-text.js';
import type { Diagnosis, Probe } from './diagnose.js';

export const privacyNote = (remote: boolean): string =>
  remote ? 'Text leaves this machine' : 'Text stays on this machine';

export function formatDiagnosis({ language, verifier, servers, machine, cacheFolder }: Diagnosis): string {
  const found = servers.flatMap(({ label, address, models, needsKey }) => [
    `  ${label} at ${address}${needsKey ? ' (needs an API key)' : ''}`,
    ...models.map(({ name, remote }) => `    ${name} (${privacyNote(remote).toLowerCase()})`),
  ]);
  return [
    ...probeLines('Language model', language),
    ...probeLines('Verifier', verifier),
    `Model servers found from ${machine}:${found.length > 0 ? '' : ' none'}`,
    ...found,
    `Cache: ${cacheFolder}`,
  ]
    .map(plainText)
    .join('\n');
}

function probeLines(role: string, { name, remote, state, message }: Probe): string[] {
  const outcome = { works: 'Works', 'not-downloaded': 'Not downloaded yet', failed: 'FAILED' }[state];
  const privacy = remote === undefined ? [] : [`  ${privacyNote(remote)}.`];
  return [`${role}: ${name ?? 'unknown'}`, ...privacy, `  ${outcome}. ${message}`];
}
