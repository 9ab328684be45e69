import * as vscode from 'vscode';
import type { Verdict } from '../../reasoning/report/report.js';
import { markOf, MARKS, type Judgement, type Mark } from '../../review/standing.js';

/** The sign, the line and the icon each tell the looks apart without colour. */
export interface Look {
  readonly sign: string;
  readonly line: string;
  readonly icon: string;
  readonly colour: string;
}

const LOOKS: Readonly<Record<Mark, Look>> = {
  contradicted: { ...MARKS.contradicted, line: 'wavy', icon: 'error', colour: 'editorError.foreground' },
  doubtful: { ...MARKS.doubtful, line: 'dashed', icon: 'question', colour: 'editorWarning.foreground' },
  unsourced: {
    ...MARKS.unsourced,
    line: 'dotted',
    icon: 'circle-large-outline',
    colour: 'editorWarning.foreground',
  },
  unchecked: { ...MARKS.unchecked, line: 'dotted', icon: 'circle-slash', colour: 'descriptionForeground' },
  believed: { ...MARKS.believed, line: 'solid', icon: 'comment', colour: 'descriptionForeground' },
  confirmed: { ...MARKS.confirmed, line: 'solid', icon: 'pass', colour: 'charts.green' },
};

export const VERDICT_LOOKS: Readonly<Record<Verdict, Look>> = {
  supported: LOOKS.confirmed,
  refuted: LOOKS.contradicted,
  unclear: LOOKS.doubtful,
  unverifiable: LOOKS.unchecked,
};

export const lookOf = (judgement: Judgement): Look => LOOKS[markOf(judgement)];

export const iconOf = ({ icon, colour }: Look): vscode.ThemeIcon =>
  new vscode.ThemeIcon(icon, new vscode.ThemeColor(colour));
