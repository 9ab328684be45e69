import type { ReviewProgress } from './options.js';

/** Cached claims come first and cost nothing, so only the latest tell the pace. */
const RECENT = 40;
const FEWEST = { claims: 4, milliseconds: 5000 };

/** Gives a function that words each step of one review: "Checked 12 of 40 claims, about 3 min left". */
export function progressDescriber(
  now: () => number = () => performance.now(),
): (progress: Pick<ReviewProgress, 'done' | 'total'>) => string {
  const steps: { done: number; time: number }[] = [];
  return ({ done, total }) => {
    const last = steps.at(-1);
    // Another project's review has begun.
    if (last && done < last.done) steps.length = 0;
    if (done > 0 && done !== last?.done) steps.push({ done, time: now() });
    while (steps.length > RECENT && steps.at(-1)!.time - steps[1]!.time >= FEWEST.milliseconds) steps.shift();
    const [first, latest] = [steps[0], steps.at(-1)];
    const count = `Checked ${done} of ${total} claims`;
    if (!first || !latest || done >= total) return count;
    const [claims, milliseconds] = [latest.done - first.done, latest.time - first.time];
    if (claims < FEWEST.claims || milliseconds < FEWEST.milliseconds) return count;
    return `${count}, ${duration(((total - done) * milliseconds) / claims)} left`;
  };
}

function duration(milliseconds: number): string {
  const minutes = Math.round(milliseconds / 60_000);
  if (milliseconds < 60_000) return 'under a minute';
  return minutes < 100 ? `about ${minutes} min` : `about ${Math.round(minutes / 60)} h`;
}
