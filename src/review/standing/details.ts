import type { Source } from '../../core/places.js';
import type { SentenceStanding } from './types.js';

export interface Detail {
  /** A few words that say what it is, such as "Nearest passage". */
  readonly lead: string;
  readonly text: string;
  readonly source?: Source;
}

/** What a reader wants to see after a standing's label and reason, the most useful first. */
export function detailsOf(standing: SentenceStanding): Detail[] {
  const { sentence, findings, reason, passage, recalled, basis } = standing;
  if (basis === 'hand') return [];
  const [report] = sentence.reports;
  const isSentence = findings.some(
    ({ rule, related }) => rule === 'contradiction' && related[0]?.quote === passage?.text,
  );
  const lead =
    passage?.role === 'nearest' ? 'Nearest passage' : isSentence ? 'The other sentence' : 'Passage';
  // The messages of these rules only repeat the passage.
  const others = findings.filter(
    ({ rule, message, related }) =>
      message !== reason &&
      !(passage ? related.some(({ quote }) => quote === passage.text) : false) &&
      !(rule === 'refuted' && report?.verdict === 'refuted'),
  );
  const details = [
    report?.verdict === 'refuted' && report.correction && { lead: 'Correction', text: report.correction },
    passage?.via && { lead: 'The model’s reason', text: passage.via },
    passage && { lead, text: passage.text, source: passage.source },
    recalled !== passage?.via &&
      recalled && { lead: basis === 'user' ? 'Because' : 'The model recalls', text: recalled },
    ...others.map(({ message }) => ({ lead: 'Finding', text: message })),
    report && report.claim !== sentence.text && { lead: 'Checked as', text: report.claim },
  ];
  return details.filter((detail) => typeof detail === 'object');
}
