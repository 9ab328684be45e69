import { pathToFileURL } from 'node:url';
import type { ArtifactLocation, Location, Log, Notification, Region, Result } from 'sarif';
import manifest from '../../../package.json' with { type: 'json' };
import type { FileReview, RatedFinding } from '../../review/result.js';
import { noticesOf } from '../../review/notices.js';
import { withoutControls } from '../../presentation/plain-text.js';
import { sourceLabel, sourceLink } from '../../presentation/statement.js';
import type { ReviewSummary } from '../../review/summary.js';
import type { Failure } from '../../core/errors.js';
import type { Range } from '../../core/places.js';
import { RULE_NAMES, RULES } from '../../core/rules.js';
import { findFolderWith, isInside, portablePath } from '../../system/paths.js';

/** Takes absolute paths. What could not be checked becomes a notification. */
export function toSarif(files: readonly FileReview[], summary: ReviewSummary, error?: Failure): Log {
  // Code scanning looks paths up from the root of the repository.
  const root = findFolderWith(process.cwd(), ['.git']) ?? process.cwd();
  const notifications = [
    ...(error ? [failure(error)] : []),
    ...files.flatMap((file) => notificationsOf(file, root)),
  ];
  const results = files.flatMap(({ path, findings }) =>
    findings.map((finding) => toResult(finding, path, root)),
  );
  const rules = Object.entries(RULES).map(([id, { severity, title, description }]) => ({
    id,
    shortDescription: { text: title },
    fullDescription: { text: description },
    help: { text: `${description} Correct it, or add its key to "dismissed" in .maieutic.json.` },
    defaultConfiguration: { level: severity },
  }));
  return {
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: {
          driver: {
            name: manifest.displayName,
            semanticVersion: manifest.version,
            version: manifest.version,
            rules,
          },
        },
        columnKind: 'utf16CodeUnits',
        originalUriBaseIds: { SRCROOT: { uri: pathToFileURL(root).href.replace(/\/?$/, '/') } },
        invocations: [
          {
            // Code scanning discards an unsuccessful run: that must hide no finding, and keeps a failed run from closing alerts.
            executionSuccessful: results.length > 0 || notifications.every(({ level }) => level !== 'error'),
            toolExecutionNotifications: notifications,
          },
        ],
        results,
        properties: { summary },
      },
    ],
  };
}

function toResult(
  { rule, severity, range, message, related, key, fix }: RatedFinding,
  path: string,
  root: string,
): Result {
  return {
    ruleId: rule,
    ruleIndex: RULE_NAMES.indexOf(rule),
    level: severity,
    message: asMessage(message),
    locations: [locate(path, root, range)],
    relatedLocations: related.map((other, index) => ({
      id: index + 1,
      ...locateRelated(other, root),
    })),
    partialFingerprints: { 'maieuticKey/v1': key },
    fixes: fix && [
      {
        description: { text: 'Apply the correction' },
        artifactChanges: [
          {
            artifactLocation: artifact(path, root),
            replacements: [{ deletedRegion: region(fix.range), insertedContent: { text: fix.text } }],
          },
        ],
      },
    ],
  };
}

function locateRelated({ quote, ...source }: RatedFinding['related'][number], root: string): Location {
  if (!source.page)
    return { ...locate(source.path, root, source.range), message: quote ? asMessage(quote) : undefined };
  // Code scanning takes only files for places, so a page is named in the message.
  const link = sourceLink(source)?.replace(/[(){}[\]\\]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  const label = asMessage(sourceLabel(source)).text;
  return {
    message: { text: `${asMessage(quote ?? '').text} (${link ? `[${label}](${link})` : label})`.trim() },
  };
}

function notificationsOf(file: FileReview, root: string): Notification[] {
  const { path, sentences, error } = file;
  return [
    ...(error ? [failure(error, locate(path, root))] : []),
    ...noticesOf(file).map(({ message, range }): Notification => ({
      level: 'warning',
      message: asMessage(message),
      locations: [locate(path, root, range)],
    })),
    ...sentences.flatMap((sentence) =>
      sentence.error ? [failure(sentence.error, locate(path, root, sentence.range))] : [],
    ),
  ];
}

function failure({ code, message }: Failure, ...locations: Location[]): Notification {
  return { level: 'error', descriptor: { id: code }, message: asMessage(message), locations };
}

/** In SARIF's plain text, brackets make a link and braces a placeholder. */
function asMessage(text: string): { text: string } {
  return {
    text: withoutControls(text)
      .replace(/[[\]\\]/g, '\\$&')
      .replace(/[{}]/g, '$&$&'),
  };
}

function locate(path: string, root: string, range?: Range): Location {
  return { physicalLocation: { artifactLocation: artifact(path, root), region: range && region(range) } };
}

function artifact(path: string, root: string): ArtifactLocation {
  if (!isInside(root, path)) return { uri: pathToFileURL(path).href };
  return { uri: portablePath(root, path).split('/').map(encodeURIComponent).join('/'), uriBaseId: 'SRCROOT' };
}

function region({ start, end }: Range): Region {
  return {
    startLine: start.line + 1,
    startColumn: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}
