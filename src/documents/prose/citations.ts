import type { Citation } from '../document.js';

/** A citation as it is written. With `byLabel` its target names a footnote or a link that is defined elsewhere. */
export interface Mark extends Citation {
  readonly byLabel?: true;
}

/** The footnotes and named links of one document. */
export class Definitions {
  private readonly marks = new Map<string, readonly Mark[]>();

  add(label: string, marks: readonly Mark[]): void {
    if (!this.marks.has(normal(label))) this.marks.set(normal(label), marks);
  }

  /** What a sentence's marks cite. A footnote may use a named link, but cites no further footnote. */
  resolve(marks: readonly Mark[]): Citation[] {
    const follow = (mark: Mark): readonly Mark[] =>
      mark.byLabel
        ? (this.marks.get(normal(mark.target)) ?? []).slice(0, MOST_IN_NOTE).map((inner) => ({
            ...inner,
            span: mark.span,
            kind: inner.kind === 'key' ? 'key' : mark.kind,
          }))
        : [mark];
    return marks
      .flatMap(follow)
      .flatMap(follow)
      .filter(({ byLabel }) => !byLabel);
  }
}

const MOST_IN_NOTE = 10;
const normal = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase();
