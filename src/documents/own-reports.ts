// A report repeats the claims that it refutes. Read as a document, it would seem to assert them.

export const OWN_REPORT_NOTICE = 'This is a report by Maieutic, so it was left out.';

/** Each stands on a line of its own, around a review in Markdown. */
export const REVIEW_MARKERS = { start: '<!-- maieutic-report -->', end: '<!-- end of maieutic-report -->' };

/** Whether a whole text is an export of a check, or the output of `check` or `review`, in any format but Markdown. */
export function isOwnReport(text: string): boolean {
  const opening = /\S/.exec(text)?.[0];
  if (opening === '{' || opening === '[') {
    const has = (key: string): boolean => new RegExp(`"${key}"\\s*:`).test(text);
    if (JSON_KEYS.some((keys) => keys.every(has))) return true;
    if (has('driver') && /"name"\s*:\s*"Maieutic"/.test(text)) return true;
  }
  if (opening === '<' && MARKUP.every((mark) => mark.test(text))) return true;
  return LAST_LINE.test(text.slice(-400).replace(/\s+/g, ' ').trimEnd()) && !MARKDOWN_END.test(text);
}

/** The text with spaces in place of each report in Markdown, which may have been pasted among other prose. */
export function withoutReports(text: string): string {
  return withoutChecks(text.includes(REVIEW_MARKERS.start) ? text.replace(MARKDOWN_REVIEW, blank) : text);
}

const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ');

function withoutChecks(text: string): string {
  if (!text.includes('Checked with Maieutic.')) return text;
  const parts = text.split(/^(?=## )/m);
  return parts
    .map((part) => {
      const end = part.startsWith('## ') ? MARKDOWN_END.exec(part) : null;
      const length = end ? end.index + end[0].length : 0;
      return blank(part.slice(0, length)) + part.slice(length);
    })
    .join('');
}

const JSON_KEYS = [
  ['claim', 'verdict', 'basis', 'nodes', 'relations'],
  ['version', 'files', 'notices', 'sentences', 'findings'],
];
/** A page or a picture. */
const MARKUP = [/<title>\s*Maieutic: |<marker id="arrow"/, />\s*Checked with Maieutic\./];
const COST = String.raw`\d+\s+verifier\s+pairs?,\s+[\d.]+\s+s`;
const MARKDOWN_END = new RegExp(String.raw`^Checked with Maieutic\.[^]{0,600}?${COST}\.`, 'm');
/** One that has lost its end reaches to the end of the text. */
const MARKDOWN_REVIEW = new RegExp(`^${REVIEW_MARKERS.start}[^]*?(?:^${REVIEW_MARKERS.end}|(?![^]))`, 'gm');
/** What the terminal prints last: a check's cost, or a review's counts. */
const LAST_LINE = new RegExp(String.raw`(?:${COST}|\d+ skipped, \d+ failed\.(?: \d+ [\w ,]+\.){0,3})$`);
