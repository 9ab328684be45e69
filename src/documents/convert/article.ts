import { Readability } from '@mozilla/readability';
import { Parser } from 'htmlparser2';
import { parseHTML } from 'linkedom';
import { refuseDeepNesting } from '../limits.js';

export interface Article {
  readonly title: string;
  /** Without the site's menus, side bars and footers. `readDocument('page.html', html)` gives its sentences. */
  readonly html: string;
}

/** The article of a web page, or the whole page where none stands out. No script runs, and nothing is fetched. */
export function articleOf(html: string): Article {
  refuseDeepPage(html);
  // The parser does not supply the elements that a page may leave out.
  const whole =
    /<html[\s>]/i.test(html) && /<body[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`;
  const { document } = parseHTML(whole) as unknown as {
    document: ConstructorParameters<typeof Readability>[0];
  };
  const article = new Readability(document, { keepClasses: true }).parse();
  return { title: article?.title?.trim() ?? '', html: article?.content ?? html };
}

/** The search for the article takes time with the cube of the depth. */
function refuseDeepPage(html: string): void {
  let depth = 0;
  new Parser({ onopentag: () => refuseDeepNesting(++depth), onclosetag: () => void depth-- }).end(html);
}
