import type { Claim } from '../../../claims/claim.js';
import { reportedIn } from '../../../claims/attribution.js';
import { isOwnVoice } from '../../../claims/triage/own-voice.js';
import { isAboutProject } from '../../../claims/triage/project.js';
import { configurationFormatOf } from '../../../code/files/kinds.js';
import type { ProjectIndex } from '../../../code/files/project-index.js';
import { isSourceCode } from '../../../documents/languages.js';
import type { Evidence } from '../../../evidence/passage.js';
import type { Cited, Expected } from './work.js';

/** A key or a footnote says where a sentence comes from. A link may only lead somewhere. */
export const isRestingOn = (cited: readonly Cited[]): boolean =>
  cited.some(({ citation, work }) => citation.kind !== 'link' && work);

/** The sources whose silence on a sentence is worth a warning, if any. `search` gives all of its evidence. */
export async function expectedSources(
  { document, sentence }: Claim,
  cited: readonly Cited[],
  index: ProjectIndex,
  search: () => Promise<readonly Evidence[]>,
): Promise<Expected | undefined> {
  // What was not read may well say it.
  if (!cited.every(({ work }) => work?.isWhole)) return undefined;
  if (cited.length === 0 && !index.all().some(({ isSource }) => isSource)) return undefined;
  const { text, role, aside, symbolic } = sentence;
  if (isRestingOn(cited)) {
    // "We follow the method of [3]" is about the writer.
    if (/^(?:I|We|My|Our|See)\b/.test(reportedIn(text) ?? text)) return undefined;
  } else {
    if (role !== 'body' || aside || symbolic || isOwnVoice(text)) return undefined;
    const hasCode = index
      .all()
      .some(({ name, isSource }) => !isSource && isSourceCode(name) && !configurationFormatOf(name));
    if (hasCode && isAboutProject(document, sentence)) return undefined;
  }
  const named = (await search()).filter(({ kind }) => kind === 'named');
  if (named.length === 0) return undefined;
  return { cited, passages: named.flatMap(({ passages }) => passages) };
}
