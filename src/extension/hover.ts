import * as vscode from 'vscode';
import { answerSections, correctionOf } from '../presentation/answer.js';
import { escapeMarkdown, sourceToMarkdown } from '../presentation/markdown-text.js';
import { basisSentence, headline } from '../presentation/wording.js';
import type { Report, Verdict } from '../reasoning/report/report.js';

export const VERDICT_ICONS: Readonly<Record<Verdict, string>> = {
  supported: 'pass',
  refuted: 'error',
  unclear: 'question',
  unverifiable: 'circle-slash',
};

/** The verdict and its reasons. Every link runs `command`, with what `argumentsFor` gives for the reason's node. */
export function reportHover(
  report: Report,
  argumentsFor: (nodeId?: string) => unknown[],
  command: string,
): vscode.MarkdownString {
  const link = (label: string, nodeId?: string): string => {
    const query = encodeURIComponent(JSON.stringify(argumentsFor(nodeId)));
    // The renderer decodes a command's query twice.
    return `[${label}](<command:${command}?${encodeURIComponent(query)}> "Show in the reasoning panel")`;
  };
  const reasons = answerSections(report)
    .flatMap(({ entries }) => entries)
    .map(({ node: { id, text, source }, label, isUnder }) => {
      const citation = source?.page ? ` (${sourceToMarkdown(source)})` : '';
      return `${isUnder ? '  ' : ''}- ${link(label, id)}: ${escapeMarkdown(text)}${citation}`;
    });
  const correction = correctionOf(report);
  const paragraphs = [
    `$(${VERDICT_ICONS[report.verdict]}) **${escapeMarkdown(headline(report))}**`,
    `“${escapeMarkdown(report.claim)}”`,
    reasons.join('\n'),
    correction && `**Correction:** ${escapeMarkdown(correction)}`,
    ...report.notices.map((notice) => `$(warning) ${escapeMarkdown(notice)}`),
    `${escapeMarkdown(basisSentence(report))} ${link('Show the reasoning')}`,
  ];
  const markdown = new vscode.MarkdownString(paragraphs.filter(Boolean).join('\n\n'), true);
  markdown.isTrusted = { enabledCommands: [command] };
  return markdown;
}
