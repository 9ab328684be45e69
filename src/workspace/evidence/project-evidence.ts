import { lstat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { isIdentifier, tokensOf } from '../../language/words.js';
import type { ProseDocument } from '../../documents/document.js';
import { createPause } from '../../core/pace.js';
import { readDocument } from '../../documents/read.js';
import { Codebase } from '../../code/codebase.js';
import { Page } from '../../code/checks/page.js';
import { subjectsAt } from '../../code/checks/subjects.js';
import { checkExactly } from '../../code/exact.js';
import { findPassages } from '../../evidence/ranking/passages.js';
import type { ReadProse } from '../../code/files/project-file.js';
import type { Report } from '../../reasoning/report/report.js';
import type { Passage } from '../../reasoning/request.js';
import { isInside, portablePath } from '../../system/paths.js';
import { untilAborted } from '../../system/until-aborted.js';
import type { EvidenceScope } from './files.js';
import { withSettled, type SettledResult } from './settled.js';
import { EvidenceStore } from './store.js';
import { isIgnoredPath } from '../project/ignored/rules.js';
import type { ClaimOrigin } from '../../review/options.js';

/**
 * Returns at once, and reads the files in the background. No model is loaded. All paths are absolute.
 * `read` lets the editor parse a long source off its own thread.
 */
export function openEvidence(scope: EvidenceScope, read: ReadProse = readDocument): ProjectEvidence {
  return new ProjectEvidence(scope, read);
}

/** Every question rejects with a MaieuticError while a source that was named cannot be read. */
export class ProjectEvidence {
  private readonly closed = new AbortController();
  private readonly store: EvidenceStore;
  private known?: { readonly listed: unknown; readonly stamp: string; readonly codebase: Codebase };

  constructor(
    private readonly scope: EvidenceScope,
    private readonly read: ReadProse,
  ) {
    this.store = new EvidenceStore(scope, this.closed.signal);
    // The first question tries again, and reports the fault.
    this.store.catchUp().catch(() => undefined);
  }

  async checkExactly(document: ProseDocument, signal: AbortSignal): Promise<SettledResult> {
    await untilAborted(this.store.catchUp(), signal);
    const { root } = this.scope;
    const isInProject = root !== null && isInside(root, document.path);
    const project = await this.codebaseNow().seenFrom(
      isInProject ? portablePath(root, document.path) : basename(document.path),
      createPause(signal),
    );
    const result = await checkExactly(document, project, {
      paths: isInProject,
      names: isInProject && this.store.problems.size === 0,
    });
    return withSettled(result);
  }

  /** `evidenceOnly` is set for a claim that uses one of the project's own names, which no model can know. */
  async evidenceFor(
    claim: string,
    origin: ClaimOrigin | null,
    signal: AbortSignal,
  ): Promise<{ evidence: Passage[]; evidenceOnly: boolean }> {
    await untilAborted(this.store.catchUp({ pdfs: true }), signal);
    const { index } = this.store;
    const line = origin && (await Page.of(origin.document, createPause(signal))).lineOf(origin.sentence);
    const subject = line ? subjectsAt(line, 0).find(({ isCode }) => isCode)?.name : undefined;
    const place = origin && { path: origin.document.path, text: origin.sentence.text, subject };
    return {
      evidence: await findPassages({ claim, origin: place, peers: origin?.peers }, index, this.read, signal),
      evidenceOnly: tokensOf(claim).some(
        (word) => /^[a-z_]|_/.test(word) && isIdentifier(word) && index.hasName(word),
      ),
    };
  }

  /** The exact comparison for a claim that stands in no document, if it states a value that the code has. */
  async settle(claim: string, signal: AbortSignal): Promise<Report | undefined> {
    const document = await readDocument(join(this.scope.root ?? '', 'claim.md'), claim);
    const { settled } = await this.checkExactly(document, signal);
    return document.sentences.length === 1 ? [...settled.values()][0] : undefined;
  }

  /** Notes that a file or folder was saved, made or deleted, or gives a file's unsaved text. The root refreshes all. */
  update(path: string, text?: string): void {
    this.store.note(path, text);
  }

  /** What should have given evidence and could not. */
  async notices(signal: AbortSignal): Promise<string[]> {
    await untilAborted(this.store.catchUp({ pdfs: this.scope.sources.length > 0 }), signal);
    return [...new Set([...this.store.problems.values(), ...this.store.leftOut.values()])];
  }

  dispose(): void {
    this.closed.abort();
  }

  private codebaseNow(): Codebase {
    const { index, listed } = this.store;
    const { root } = this.scope;
    const stamp = `${index.version} ${listed.size}`;
    if (this.known?.listed === listed && this.known.stamp === stamp) return this.known.codebase;
    const isUnlisted = async (path: string): Promise<boolean> =>
      root === null ||
      (await lstat(join(root, path)).then(Boolean, () => false)) ||
      isIgnoredPath(root, path);
    const codebase = new Codebase(
      index,
      Array.from(listed.values(), ({ name }) => name),
      isUnlisted,
    );
    this.known = { listed, stamp, codebase };
    return codebase;
  }
}
