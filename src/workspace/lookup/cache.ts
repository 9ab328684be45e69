import { digest, shardOf, type AnswerStore } from '../../models/cache/answer-store.js';

export const EXPIRY_MILLISECONDS = 7 * 24 * 3_600_000;

/** What a server answered, for a week. The question is kept only as a digest, and a failure not at all. */
export async function cached<T>(
  store: AnswerStore | undefined,
  question: unknown,
  ask: () => Promise<T>,
): Promise<T> {
  const key = digest(question);
  const [known] = store?.read<{ time: number; value: T }>(shardOf(key), [key]) ?? [];
  if (known && Math.abs(Date.now() - known.time) < EXPIRY_MILLISECONDS) return known.value;
  const value = await ask();
  await store?.write(shardOf(key), [[key, { time: Date.now(), value }]]);
  return value;
}
