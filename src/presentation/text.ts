import type { Report, TreeNode } from '../reasoning/report/report.js';
import { type AnswerEntry, answerSections, correctionOf } from './answer.js';
import { plainText } from './plain-text.js';
import { describeStatement, sourceInFull } from './statement.js';
import { basisSentence, costSentence, headline, modelSentence, percent } from './wording.js';

/** A report for a terminal: the answer, then the tree. */
export function reportToText(report: Report): string {
  const [claim] = report.nodes as [TreeNode];
  const tree = branches(report, claim, '');
  const correction = correctionOf(report);
  const paragraphs = [
    [report.claim, headline(report), ...(correction ? [`Correction: ${correction}`] : [])],
    ...answerSections(report).map(({ title, entries }) => [title, ...entries.map(entryLine)]),
    tree.length > 0 ? [`${report.claim}${beliefs(claim)}`, ...tree] : [],
    [
      ...report.notices.map((notice) => `Note: ${notice}`),
      basisSentence(report),
      [modelSentence(report), costSentence(report)].filter(Boolean).join('; '),
    ],
  ];
  const lines = paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(plainText).join('\n'));
  return `${lines.join('\n\n')}\n`;
}

function entryLine({ node, label, isUnder }: AnswerEntry): string {
  return `${isUnder ? '    ' : '  '}${label}: ${quote(node)}`;
}

function quote({ text, source }: TreeNode): string {
  return source ? `${text} (${sourceInFull(source)})` : text;
}

function branches(report: Report, parent: TreeNode, indent: string): string[] {
  const children = report.nodes.filter((node) => node.parent === parent.id);
  return children.flatMap((node, index) => {
    const isLast = index === children.length - 1;
    const { role, status } = describeStatement(report, node);
    const line = `${indent}${isLast ? '└─' : '├─'} ${role} [${status.toLowerCase()}] ${quote(node)}${beliefs(node)}`;
    return [line, ...branches(report, node, `${indent}${isLast ? '   ' : '│  '}`)];
  });
}

function beliefs({ pTrue, pTrueOfNegation }: TreeNode): string {
  if (pTrue === null) return '';
  return ` (model: ${percent(pTrue)}${pTrueOfNegation === null ? '' : `, its negation ${percent(pTrueOfNegation)}`})`;
}
