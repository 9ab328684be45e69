import type { Range } from '../core/places.js';
import { counted } from '../presentation/wording.js';
import type { FileReview } from './result.js';

export interface Notice {
  readonly message: string;
  /** The first sentence that it is about. Missing where it is about the file. */
  readonly range?: Range;
}

/** Whatever weakens a file's review: its own notices, then those of its reports, each said once. */
export function noticesOf({ notices, sentences }: FileReview): Notice[] {
  const places = new Map<string, Range[]>();
  for (const { reports, range } of sentences) {
    for (const message of new Set(reports.flatMap((report) => report.notices))) {
      if (!places.get(message)?.push(range)) places.set(message, [range]);
    }
  }
  for (const message of notices) places.delete(message);
  return [
    ...notices.map((message) => ({ message })),
    ...Array.from(places, ([message, [range, ...others]]) => ({
      message:
        others.length > 0 ? `${message} The same for ${counted(others.length, 'other sentence')}.` : message,
      range,
    })),
  ];
}

/** Notices about a project's evidence are told once, with the first of its files. */
export function withProjectNotices(reviews: readonly FileReview[], notices: readonly string[]): FileReview[] {
  return reviews.map((review, index) =>
    index === 0 ? { ...review, notices: [...new Set([...review.notices, ...notices])] } : review,
  );
}
