import * as vscode from 'vscode';
import type { Source } from '../../core/places.js';
import { packedFormatOf } from '../../documents/languages.js';
import { answerSections, correctionOf } from '../../presentation/answer.js';
import { escapeMarkdown, sourceToMarkdown } from '../../presentation/markdown-text.js';
import { sourceLabel, sourceLink } from '../../presentation/statement.js';
import { headline } from '../../presentation/wording.js';
import type { Report } from '../../reasoning/report/report.js';
import type { Finding } from '../../review/result.js';
import type { Quotation } from '../../review/standing.js';
import type { Version } from '../follow/version.js';
import { isVerdict } from '../review/results/kept.js';
import type { Annotation } from './annotate.js';
import { referenceTo } from './annotations.js';
import { COMMANDS } from './commands.js';
import { lookOf } from './looks.js';

/** Gives a link to a command on the annotation. `label` is Markdown. */
type Link = (label: string, command: keyof typeof COMMANDS, title: string, nodeId?: string) => string;

const IN_PANEL = 'Show in the reasoning panel';

/**
 * The standing, the passage or the reasons behind it, and what the writer can do.
 * `problems` are the findings that the editor itself shows above it, whose words it does not repeat.
 */
export function hoverOf(
  version: Version,
  annotation: Annotation,
  problems: readonly Finding[],
): vscode.MarkdownString {
  const { label, reason, passage, sentence, fix, tick, checkId } = annotation;
  const link: Link = (label, command, title, nodeId) => {
    const query = encodeURIComponent(
      JSON.stringify([referenceTo(version.path, annotation), ...(nodeId ? [nodeId] : [])]),
    );
    // The renderer decodes a command's query twice.
    return `[${label}](<command:${COMMANDS[command]}?${encodeURIComponent(query)}> "${title}")`;
  };
  const report = tick ? undefined : sentence.reports[0];
  const correction = report && correctionOf(report);
  const actions = [
    sentence.reports[0] && link('Show the reasoning', 'showReasoning', IN_PANEL),
    tick
      ? link('Edit the note', 'verify', 'Say how you know')
      : link('Verify by hand', 'verify', 'Tick it off, with a note'),
    tick && link('Remove the tick', 'unverify', 'Show its verdict again'),
  ];
  const apply = link('Apply', 'correct', 'Correct the text');
  const isQuoted = problems.some(({ related }) => related.some(({ quote }) => quote === passage?.text));
  const paragraphs = [
    problems.length === 0 &&
      `$(${lookOf(annotation).icon}) **${escapeMarkdown(label)}.** ${escapeMarkdown(reason)}`,
    report && (checkId || report.claim !== sentence.text) && `Checked as “${escapeMarkdown(report.claim)}”`,
    passage && !isQuoted && quotation(passage, link),
    report && reasons(report, annotation, link),
    fix
      ? `**Correction:** ~~${escapeMarkdown(version.quote(fix.span))}~~ → ${escapeMarkdown(fix.text)} · ${apply}`
      : correction && `**Correction:** ${escapeMarkdown(correction)}`,
    ...(report?.notices ?? []).map((notice) => `$(warning) ${escapeMarkdown(notice)}`),
    [odds(report, annotation), ...actions].filter(Boolean).join(' · '),
  ];
  const markdown = new vscode.MarkdownString(paragraphs.filter(Boolean).join('\n\n'), true);
  markdown.isTrusted = { enabledCommands: Object.values(COMMANDS) };
  return markdown;
}

function quotation({ role, text, source, via }: Quotation, link: Link): string {
  const lead = via ? `On “${escapeMarkdown(via)}”:` : role === 'nearest' && 'The nearest passage:';
  const isOnWeb = source && sourceLink(source) && !source.page?.entry;
  const citation =
    source &&
    (isOnWeb
      ? sourceToMarkdown(source)
      : link(escapeMarkdown(nameOf(source)), 'openSource', 'Open the passage'));
  return [lead, `> “${escapeMarkdown(text)}”${citation ? `\n>\n> — ${citation}` : ''}`]
    .filter(Boolean)
    .join('\n\n');
}

function nameOf(source: Source): string {
  if (source.page) return sourceLabel(source);
  const path = vscode.workspace.asRelativePath(source.path, false);
  const format = packedFormatOf(path);
  if (!format) return sourceLabel({ ...source, path });
  return format === 'pdf' ? `${path}, page ${source.range.start.line + 1}` : path;
}

/** Where a passage decides by itself, the rest is left to the panel. */
function reasons(report: Report, { basis, passage }: Annotation, link: Link): string {
  if (basis === 'passage' && passage?.role === 'deciding' && !passage.via) return '';
  return answerSections(report)
    .flatMap(({ entries }) => entries)
    .filter(({ node }) => node.text !== passage?.text)
    .map(({ node: { id, text, source }, label, isUnder }) => {
      const citation = source?.page ? ` (${sourceToMarkdown(source)})` : '';
      return `${isUnder ? '  ' : ''}- ${link(label, 'showReasoning', IN_PANEL, id)}: ${escapeMarkdown(text)}${citation}`;
    })
    .join('\n');
}

/** A first belief is no verdict, and one beside a finding of another kind would seem to deny it. */
function odds(report: Report | undefined, { findings, standing }: Annotation): string | undefined {
  const isAtOdds = standing !== 'confirmed' && report?.verdict === 'supported';
  if (!report || report.brief || report.probability === null || isAtOdds) return undefined;
  return findings.every(isVerdict) ? escapeMarkdown(headline(report)) : undefined;
}
