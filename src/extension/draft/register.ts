import * as vscode from 'vscode';
import { describeFailure } from '../../core/errors.js';
import type { Workbench } from '../checks/workbench.js';
import { showFailure } from '../notify.js';
import { editorRange, rangeIn } from '../ranges.js';
import { activeDocument, pathOf } from '../workspace-folder.js';
import type { Actions } from './act.js';
import { annotationAt, markedBy, type Annotations, type Reference } from './annotations.js';
import { registerClaimsView } from './claims-view.js';
import { COMMANDS } from './commands.js';
import { Marks } from './marks.js';

/** The annotated draft: marks, hovers, the side view, and the commands on a claim. */
export function registerDraft(workbench: Workbench, annotations: Annotations): vscode.Disposable {
  const { registerCommand } = vscode.commands;
  const marks = new Marks(annotations);
  const act = async (job: (actions: Actions) => Promise<void>): Promise<void> => {
    const { Actions } = await import('./act.js');
    await job(new Actions(workbench, annotations)).catch((error) => showFailure(describeFailure(error)));
  };

  const provideHover: vscode.HoverProvider['provideHover'] = async (document, position) => {
    const annotated = await annotations.of(pathOf(document.uri));
    const annotation = annotated && annotationAt(annotated, document.offsetAt(position));
    if (!annotation || !(marks.isMarked(annotation) || annotation.findings.length > 0)) return undefined;
    const problems = annotation.findings.filter(
      (finding) => !annotation.tick && editorRange(markedBy(finding, annotation)).contains(position),
    );
    const { hoverOf } = await import('./hover.js');
    return new vscode.Hover(
      hoverOf(annotated.version, annotation, problems),
      rangeIn(annotated.version, annotation.span),
    );
  };

  return vscode.Disposable.from(
    marks,
    registerClaimsView(annotations),
    vscode.languages.registerHoverProvider('*', { provideHover }),
    ...(['reveal', 'showReasoning', 'openSource', 'correct', 'unverify'] as const).map((name) =>
      registerCommand(COMMANDS[name], (reference: Reference, nodeId?: string) =>
        act((actions) => actions[name](reference, nodeId)),
      ),
    ),
    // A menu passes the document's address.
    registerCommand('maieutic.verifyByHand', (given?: Reference | vscode.Uri) =>
      act((actions) => actions.verify(given instanceof vscode.Uri ? undefined : given)),
    ),
    registerCommand('maieutic.nextDoubt', () => act((actions) => actions.step(1))),
    registerCommand('maieutic.previousDoubt', () => act((actions) => actions.step(-1))),
    registerCommand('maieutic.exportReview', () =>
      act(async () => (await import('./export.js')).exportReview(activeDocument(), annotations)),
    ),
    registerCommand('maieutic.clearMarks', () => {
      for (const { id } of workbench.history.all()) workbench.history.unmark(id);
      marks.clear();
    }),
  );
}
