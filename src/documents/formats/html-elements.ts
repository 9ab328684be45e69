import { wordSet } from '../../language/word-set.js';

/** Elements that a sentence runs through. */
export const PHRASING = wordSet(
  'a abbr acronym b bdi bdo big br cite code data del dfn em font i img ins kbd label mark math nobr q rp rt ruby s samp small span strike strong sub sup svg time tt u var wbr',
);
export const INLINE_CODE = wordSet('code kbd samp tt');
/** Elements whose content is not what the page says. */
export const UNREAD = wordSet(
  'script style template textarea select svg math iframe object canvas audio video nav button del s strike rt rp',
);
/** Elements that end a sentence. */
export const BLOCK = wordSet(
  'address article aside blockquote body caption center dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header hr html li main nav ol p pre section summary table tbody td tfoot th thead title tr ul',
);
