import type { Report, TreeNode } from '../reasoning/report/report.js';
import { answerSections, correctionOf, provenance } from './answer.js';
import { escapeMarkdown as text, sourceToMarkdown } from './markdown-text.js';
import { describeStatement } from './statement.js';
import { prunedBranches, treeRows } from './tree-rows.js';
import { basisSentence, costSentence, counted, headline, percent } from './wording.js';

export function reportToMarkdown(report: Report): string {
  const tree = treeRows(report)
    .slice(1)
    .map(({ node, depth }) => {
      const { role, status, belief } = describeStatement(report, node);
      const standing = `${status.toLowerCase()}${belief === null ? '' : `, belief ${percent(belief)}`}`;
      return `${'  '.repeat(depth - 1)}- **${role}** (${text(standing)}): ${quote(node)}`;
    });
  const pruned = prunedBranches(report).size;
  const correction = correctionOf(report);
  const blocks = [
    `## ${text(headline(report))}`,
    `> ${text(report.claim)}`,
    text(basisSentence(report)),
    correction && `**Correction:** ${text(correction)}`,
    ...report.notices.map((notice) => `**Note:** ${text(notice)}`),
    ...answerSections(report).flatMap(({ title, entries }) => [
      `### ${title}`,
      entries
        .map(({ label, node, isUnder }) => `${isUnder ? '  ' : ''}- **${label}:** ${quote(node)}`)
        .join('\n'),
    ]),
    tree.length > 0 && `### Reasoning\n\n${tree.join('\n')}`,
    pruned > 0 && `Set aside as unreliable: ${counted(pruned, 'statement')}.`,
    `Checked with Maieutic. ${text(provenance(report))}. ${costSentence(report)}.`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function quote(node: TreeNode): string {
  return node.source ? `${text(node.text)} (${sourceToMarkdown(node.source)})` : text(node.text);
}
