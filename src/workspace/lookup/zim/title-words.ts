import { withoutQualifier } from '../../../evidence/encyclopedia/meanings.js';
import { termsOf } from '../../../language/terms.js';

const MOST_HITS = 5;
/** A word that more titles have, such as "John", singles none of them out. */
const MOST_SHARING = 3;

/** Finds "Niels Bohr" for "bohr". A small archive needs this, since it leaves out most redirects. */
export class TitleWords {
  private readonly titles = new Map<string, string[]>();

  add(title: string): void {
    for (const term of new Set(termsOf(withoutQualifier(title)))) {
      const having = this.titles.get(term) ?? [];
      if (having.length <= MOST_SHARING) this.titles.set(term, [...having, title]);
    }
  }

  /** Those with the most of the keywords come first. */
  search(keywords: readonly string[]): string[] {
    const shared = new Map<string, number>();
    for (const term of new Set(termsOf(keywords.join(' ')))) {
      const having = this.titles.get(term) ?? [];
      if (having.length > MOST_SHARING) continue;
      for (const title of having) shared.set(title, (shared.get(title) ?? 0) + 1 / having.length);
    }
    return [...shared.keys()].sort((a, b) => shared.get(b)! - shared.get(a)!).slice(0, MOST_HITS);
  }
}
