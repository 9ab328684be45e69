import * as vscode from 'vscode';
import { describeFailure } from '../../core/errors.js';
import type { Range } from '../../core/places.js';
import { ignoreEdit } from '../../documents/ignore-edit.js';
import { applyOnce } from '../checks/correction.js';
import type { Annotation } from '../draft/annotate.js';
import { annotationAt, referenceTo, type Annotations } from '../draft/annotations.js';
import { COMMANDS } from '../draft/commands.js';
import type { Version } from '../follow/version.js';
import type { Host } from '../host.js';
import { inert, showFailure } from '../notify.js';
import { editorRange, rangeIn } from '../ranges.js';
import { pathOf, uriOf } from '../workspace-folder.js';
import { diagnosticOf, problemsOf, relatedTo, type Problem } from './diagnostics.js';
import { dismiss } from './dismissals.js';

const FIX = 'maieutic.review.fix';
const DISMISS = 'maieutic.review.dismiss';

/** The quick fixes of findings. */
export function offerActions(host: Host, annotations: Annotations): vscode.Disposable {
  const provideCodeActions: vscode.CodeActionProvider['provideCodeActions'] = async (
    document,
    place,
    context,
  ) => {
    const annotated = await annotations.of(pathOf(document.uri));
    if (!annotated?.current) return [];
    const { version } = annotated;
    const fixes = problemsOf(annotated)
      .filter(({ finding }) => editorRange(finding.range).intersection(place))
      .flatMap((problem) => fixesFor(version, problem));
    if (fixes.length > 0 || context.triggerKind !== vscode.CodeActionTriggerKind.Invoke) return fixes;
    // A sentence with no finding gets no light bulb, but its reasoning is there for whoever asks.
    const annotation = annotationAt(annotated, document.offsetAt(place.start));
    return annotation?.sentence.reports[0] ? [showReasoning(version, annotation)] : [];
  };

  const fix = (path: string, key: string, range: Range): Promise<void> =>
    applyOnce(path, JSON.stringify([key, range]), async () => {
      const { version, review } = (await annotations.results.current(path)) ?? {};
      const { fix } =
        review?.findings.find(
          (finding) => finding.key === key && editorRange(finding.range).isEqual(editorRange(range)),
        ) ?? {};
      return version && fix && { version, span: version.positions.spanOf(fix.range), text: fix.text };
    }).catch((error) => showFailure(describeFailure(error)));

  return vscode.Disposable.from(
    vscode.languages.registerCodeActionsProvider(
      '*',
      { provideCodeActions },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
    vscode.commands.registerCommand(FIX, fix),
    vscode.commands.registerCommand(DISMISS, (uri: vscode.Uri, key: string) =>
      host.run({ title: 'Dismissing finding', quiet: true }, async () => {
        await dismiss(host, uri, key);
        await annotations.results.dismiss(key);
      }),
    ),
  );
}

function fixesFor(version: Version, problem: Problem): vscode.CodeAction[] {
  const { finding, annotation } = problem;
  const { rule, key, range, fix } = finding;
  const uri = uriOf(version.path);
  const related = relatedTo(finding).map(({ location }) => location);
  const showRelated = rule === 'contradiction' ? 'Show what it contradicts' : 'Show the evidence';
  const correction =
    fix && commanding(inert(`Apply the correction: “${fix.text}”`), FIX, [version.path, key, range]);
  const actions = [
    correction && Object.assign(correction, { isPreferred: true }),
    rule === 'refuted' && annotation?.sentence.reports[0] && showReasoning(version, annotation),
    related.length > 0 &&
      commanding(showRelated, 'editor.action.peekLocations', [
        uri,
        editorRange(range).start,
        related,
        'peek',
      ]),
    commanding('Dismiss this finding', DISMISS, [uri, key]),
    ignoreComment(version, range),
  ];
  return actions.flatMap((action) =>
    action ? Object.assign(action, { diagnostics: [diagnosticOf(problem)] }) : [],
  );
}

function ignoreComment(version: Version, range: Range): vscode.CodeAction | undefined {
  const { document, positions, languageId } = version;
  const { start, end } = positions.spanOf(range);
  const sentence = document.sentences.findLast(({ span }) => span.start < end && start < span.end);
  const edit = sentence && ignoreEdit(document, sentence, languageId);
  if (!edit) return undefined;
  const action = new vscode.CodeAction('Add an ignore comment', vscode.CodeActionKind.QuickFix);
  action.edit = new vscode.WorkspaceEdit();
  action.edit.replace(
    uriOf(version.path),
    rangeIn(version, { start: edit.offset, end: edit.offset }),
    edit.text,
  );
  return action;
}

const showReasoning = ({ path }: Version, annotation: Annotation): vscode.CodeAction =>
  commanding('Show the reasoning', COMMANDS.showReasoning, [referenceTo(path, annotation)]);

function commanding(title: string, command: string, parameters: unknown[]): vscode.CodeAction {
  const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
  action.command = { title, command, arguments: parameters };
  return action;
}
