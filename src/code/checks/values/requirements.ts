import { escapeRegExp } from '../../../core/regexp.js';
import { denies } from '../../../language/denial.js';
import type { Manifest, Requirement } from '../../files/manifests.js';
import type { Comparison } from '../outcome.js';
import type { Line } from '../../page/page.js';

const PLATFORMS = new Map([
  ['node', String.raw`node(?:\.?js)?`],
  ['python', 'c?python'],
  ['go', 'go(?:lang)?'],
  ['rust', 'rustc?|msrv'],
  ['java', 'java|jdk'],
  ['vscode', 'vs ?code|visual studio code'],
]);
export const VERSION = String.raw`v?(?<version>\d+(?:\.\d+){0,2})(?:\.x)?(?![\d.]*\d)`;
const OR_LATER = /^`?(?: ?\+|,? \(?(?:or|and) (?:later|newer|higher|above|greater|up))/i;
const REQUIRES =
  /\b(?:requires?|required|requirements?|needs?|needed|minimum|at least|msrv|prerequisites?|depends on)\b/i;
/** The verb must stand close before the version: "Node 24 supports proxies" asks for nothing. */
const ASKS = new RegExp(`${REQUIRES.source}[^;]{0,60}$`, 'i');
const OFFERS = /\b(?:supports?|supported|runs?|works?|compatible|must have)\b[^;(]{0,40}$/i;
/** A feature, another package or a later release may need more than the project does. */
const ONE_FEATURE =
  /\b(?:if|when|only|feature|option|flag|method|function|mode|example|syntax|recommended|to (?:use|avoid|enable|run the|build|develop)|before|since|added|available|will|(?:that|which|they) (?:need|require|run|work|support)s?|in (?:node|python))\b|^[^\w`]|\w ?\((?:node|python)|^(?:for|in|on|with|you are|this requires|requires .* for)\b/i;

const RUNS_ON = /\b(?:supports|(?:runs|works|tested|supported) (?:on|with|against)|compatible with) $/i;

function clauseAround(text: string, offset: number): string {
  const joint = /[;,] | \(| but | and (?!later|newer|higher|above|greater|up)/;
  return text.slice(0, offset).split(joint).at(-1)! + text.slice(offset).split(joint)[0]!;
}

/** What a sentence says that the project needs of one platform or package. */
export function compareMinimum(
  line: Line,
  requirement: Requirement,
  { file, name: own }: Manifest,
  isFrontPage: boolean,
): Comparison[] {
  const { marked, sentence } = line;
  if (!requirement.isPlatform && !marked.toLowerCase().includes(requirement.name.toLowerCase())) return [];
  const minimums = [
    ...requirement.range.matchAll(/(?<![<\d.=!]|[<!]= ?|< )(?:[>^~=]=? ?)?v?(\d+(?:\.\d+)*)/g),
  ].map(([, version = '']) => version);
  const lowest = minimums[0];
  if (lowest === undefined) return [];
  const names = PLATFORMS.get(requirement.name) ?? escapeRegExp(requirement.name);
  const mention = new RegExp(
    String.raw`(?<![\w-])(?:${names})\x60?(?: versions?| releases?| runtime| toolchain| compiler|\)| \(MSRV\)| is| of| at least| must be|:)*[ @]?\x60?(?<bound>(?:>=|≥|\^) ?\x60?)?${VERSION}`,
    'dgi',
  );
  return [...marked.matchAll(mention)].flatMap((match) => {
    const [start = 0, end = 0] = match.indices?.groups?.version ?? [];
    const isOpenEnded = !!match.groups?.bound || OR_LATER.test(marked.slice(match.index + match[0].length));
    const isUnderRequirements = /requirement|prerequisite|install|compatib|support|getting started/i.test(
      sentence.outline.at(-1) ?? '',
    );
    const [before, after] = [marked.slice(0, match.index), marked.slice(match.index + match[0].length)];
    const isAsked =
      ASKS.test(before + match[0].replace(/\d.*/, '')) || /^[^,;]{0,40}\b(?:required|needed)\b/.test(after);
    const isMinimum =
      isAsked ||
      (isOpenEnded && (OFFERS.test(before) || (isUnderRequirements && !/^\S* \w+s\b/.test(after))));
    const written = marked.slice(start, end);
    const isLower = isBefore(written, lowest);
    // "It runs on Python 3.6" is wrong too if the manifest refuses that.
    const isRefused = isLower && requirement.isPlatform && RUNS_ON.test(marked.slice(0, match.index));
    if (!(isMinimum || isRefused) || denies(clauseAround(marked, start))) return [];
    const agrees = minimums.some((minimum) => sameVersion(written, minimum));
    const subject: string[] = marked.slice(0, match.index).match(/`[A-Za-z-][^`]*`/g) ?? [];
    const isOfFeature =
      ONE_FEATURE.test(marked) ||
      (/^(?:Requires|Needs)\b/.test(marked) && line.before.length > 0 && !isUnderRequirements) ||
      subject.some((code) => code !== `\`${own}\``) ||
      line.above.some((above) => above.marked.includes('`'));
    // What a feature needs of a dependency is what the manifest asks for it.
    const isOfExtra =
      isLower &&
      !requirement.isPlatform &&
      REQUIRES.test(marked) &&
      subject.includes(`\`${requirement.name}\``);
    if (!agrees && isOfFeature && !isOfExtra) return [];
    const text = lowest
      .replace(written.split('.').length < 3 ? /(?<=\..*)\.0$/ : /$^/, '')
      .replace(written.includes('.') ? /$^/ : /\.0$/, '');
    const namesProject = !!own && marked.toLowerCase().includes(own.toLowerCase());
    // A topic's page asks for more than the manifest when it speaks of a feature, or of a server with a package's name.
    if (!agrees && !isLower && !isFrontPage && !namesProject) return [];
    const statement = `The project requires ${requirement.name} ${requirement.range}.`;
    return [
      {
        line,
        agrees,
        // A higher version may be advice, or what one feature needs. A lower one is refused when the project is installed.
        isGuess:
          isOfFeature ||
          !isMinimum ||
          !(agrees || (isLower && requirement.isPlatform)) ||
          !(isFrontPage || (requirement.isPlatform && namesProject)),
        stated: { start, end },
        statement,
        file,
        span: requirement.span,
        fix: { span: { start, end }, text },
      },
    ];
  });
}

/** "20" is a fair way to write 20.19, but "20.1" is not. */
export function sameVersion(written: string, actual: string): boolean {
  const parts = actual.split(/[.+-]/);
  return written.split('.').every((part, index) => Number(part) === Number(parts[index] ?? 0));
}

function isBefore(written: string, actual: string): boolean {
  return !sameVersion(written, actual) && written.localeCompare(actual, 'en', { numeric: true }) < 0;
}
