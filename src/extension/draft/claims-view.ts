import * as vscode from 'vscode';
import { byDoubt, describeConfirmed, STANDING_LABELS, tally } from '../../review/standing.js';
import { inert } from '../notify.js';
import { activeDocument, fileOf, partsOf, pathOf } from '../workspace-folder.js';
import type { Annotation } from './annotate.js';
import { referenceTo, type Annotations, type Reference } from './annotations.js';
import { COMMANDS } from './commands.js';
import { iconOf, lookOf } from './looks.js';
import { Redraws } from './redraw.js';

interface Row {
  readonly reference: Reference;
  readonly annotation: Annotation;
  /** Its line, or in a notebook its cell. */
  readonly place: string;
}

interface Group {
  readonly title: string;
  readonly rows: Row[];
}

/** The editor takes all of a group's rows in one turn. */
const MOST_ROWS = 200;
const BAR_CELLS = 20;

/** The side view of the active document's claims, the most doubtful first. */
export function registerClaimsView(annotations: Annotations): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  let groups: Group[] = [];
  let paths: string[] = [];
  let ticking = 0;
  const view = vscode.window.createTreeView<Group | Row>('maieutic.claims', {
    manageCheckboxStateManually: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: (parent) => (!parent ? groups : 'rows' in parent ? parent.rows.slice(0, MOST_ROWS) : []),
      getTreeItem: (element) => ('rows' in element ? groupItem(element) : rowItem(element, ticking)),
    },
  });

  const redraws = new Redraws(async () => {
    const rows: Row[] = [];
    let isReviewed = false;
    for (const [cell, path] of paths.entries()) {
      const annotated = await annotations.of(path);
      isReviewed ||= !!annotated?.current;
      for (const annotation of annotated?.annotations ?? []) {
        const place =
          paths.length > 1 ? `cell ${cell + 1}` : `line ${annotation.sentence.range.start.line + 1}`;
        rows.push({ reference: referenceTo(path, annotation), annotation, place });
      }
    }
    groups = grouped(rows);
    view.message = isReviewed ? summaryOf(rows) : rows.length > 0 ? NOT_REVIEWED : undefined;
    changed.fire();
  });
  const followEditor = (): void => {
    const uri = activeDocument();
    paths = uri ? partsOf(uri).map(pathOf) : [];
    view.description = uri && inert(fileOf(uri).path.split('/').at(-1)!);
    if (view.visible) redraws.ask();
  };
  followEditor();

  return vscode.Disposable.from(
    view,
    view.onDidChangeVisibility(followEditor),
    view.onDidChangeCheckboxState(async ({ items }) => {
      for (const [row, state] of items) {
        const command = state === vscode.TreeItemCheckboxState.Checked ? COMMANDS.verify : COMMANDS.unverify;
        if ('reference' in row) await vscode.commands.executeCommand(command, row.reference);
      }
      // If the writer backed out, only a new row takes the tick out of its box.
      ticking++;
      redraws.ask();
    }),
    vscode.window.onDidChangeActiveTextEditor(followEditor),
    vscode.window.onDidChangeActiveNotebookEditor(followEditor),
    annotations.onDidChange((path) => view.visible && paths.includes(path) && redraws.ask()),
  );
}

const NOT_REVIEWED = 'This document has not been reviewed. These sentences were checked one by one.';

function grouped(rows: Row[]): Group[] {
  const groups = new Map<string, Group>();
  for (const row of rows.sort((a, b) => byDoubt(a.annotation, b.annotation))) {
    const { standing, label, isDismissed } = row.annotation;
    const title = isDismissed ? 'Dismissed' : standing === 'confirmed' ? label : STANDING_LABELS[standing];
    if (!groups.get(title)?.rows.push(row)) groups.set(title, { title, rows: [row] });
  }
  return [...groups.values()];
}

/** The bar is full only when all is confirmed, and empty only when nothing is. */
function summaryOf(rows: readonly Row[]): string {
  const counts = tally(rows.map(({ annotation }) => annotation));
  if (counts.claims === 0) return describeConfirmed(counts);
  const share = (counts.confirmed - counts.fromMemory) / counts.claims;
  const filled = share === 0 ? 0 : Math.max(1, Math.floor(share * BAR_CELLS));
  // The view has no line breaks, so the words are kept in one piece, which goes under the bar.
  const words = describeConfirmed(counts).replaceAll(' ', '\u00a0');
  return `${'▰'.repeat(filled)}${'▱'.repeat(BAR_CELLS - filled)} ${words}`;
}

function groupItem({ title, rows }: Group): vscode.TreeItem {
  return {
    id: title,
    label: title,
    description: rows.length > MOST_ROWS ? `the first ${MOST_ROWS} of ${rows.length}` : `${rows.length}`,
    iconPath: iconOf(lookOf(rows[0]!.annotation)),
    collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
  };
}

function rowItem({ reference, annotation, place }: Row, ticking: number): vscode.TreeItem {
  const { sentence, label, reason, passage, tick, span } = annotation;
  const facts = [sentence.text, `${label}. ${reason}`, passage && `“${passage.text}”`].filter(Boolean);
  return {
    id: `${ticking} ${reference.path} ${span.start} ${span.end}`,
    label: inert(sentence.text),
    description: place,
    tooltip: facts.map((fact) => inert(fact!)).join('\n\n'),
    accessibilityInformation: { label: `${label}: ${sentence.text}` },
    checkboxState: {
      state: tick ? vscode.TreeItemCheckboxState.Checked : vscode.TreeItemCheckboxState.Unchecked,
      tooltip: tick ? 'Verified by hand' : 'Verify by hand',
    },
    command: { command: COMMANDS.reveal, title: 'Show', arguments: [reference] },
  };
}
