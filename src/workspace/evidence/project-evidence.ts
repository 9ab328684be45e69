import { basename, join } from 'node:path';
import type { ProseDocument } from '../../documents/document.js';
import { createPause } from '../../core/pace.js';
import { readDocument } from '../../documents/read.js';
import { Codebase } from '../../code/codebase.js';
import { Page } from '../../code/page/page.js';
import { subjectsAt } from '../../code/page/subjects.js';
import type { Claim } from '../../claims/claim.js';
import type { Evidence } from '../../evidence/passage.js';
import { searchFiles } from '../../evidence/sources/files.js';
import { checkExactly, type ExactComparison, type ExactResult } from '../../code/exact.js';
import type { ReadProse } from '../../code/files/project-file.js';
import { isInside, portablePath } from '../../system/paths.js';
import { untilAborted } from '../../core/until-aborted.js';
import { CitedWorks } from './citations/cited-works.js';
import { expectedSources, isRestingOn } from './citations/expected.js';
import type { Cited, Expected } from './citations/work.js';
import { howRead } from './files.js';
import { isUnlisted, type EvidenceScope } from './listing.js';
import { EvidenceStore } from './store.js';

/**
 * Returns at once, and reads the files in the background. No model is loaded. All paths are absolute.
 * `read` lets the editor parse a long source off its own thread.
 */
export function openEvidence(scope: EvidenceScope, read: ReadProse = readDocument): ProjectEvidence {
  return new ProjectEvidence(scope, read);
}

/** Every question rejects with a MaieuticError while a source that was named cannot be read. */
export class ProjectEvidence {
  /** The paths that `isUnlisted` found and missed. The checks learn nothing else from the disk but the listed files. */
  readonly unlisted = { found: new Set<string>(), missed: new Set<string>() };
  private readonly closed = new AbortController();
  private readonly store: EvidenceStore;
  private readonly works: CitedWorks;
  private known?: { readonly listed: unknown; readonly stamp: string; readonly codebase: Codebase };

  constructor(
    private readonly scope: EvidenceScope,
    private readonly read: ReadProse,
  ) {
    this.store = new EvidenceStore(scope, this.closed.signal);
    this.works = new CitedWorks(this.store, read, scope.links, this.closed.signal);
    // The first question tries again, and reports the fault.
    this.store.catchUp().catch(() => undefined);
  }

  async checkExactly(document: ProseDocument, signal: AbortSignal): Promise<ExactResult> {
    await untilAborted(this.store.catchUp(), signal);
    const { root } = this.scope;
    const isInProject = root !== null && isInside(root, document.path);
    const project = await this.codebaseNow().seenFrom(
      isInProject ? portablePath(root, document.path) : basename(document.path),
      createPause(signal),
    );
    return checkExactly(document, project, {
      paths: isInProject,
      names: isInProject && this.store.problems.size === 0,
    });
  }

  async compare(claim: string, signal: AbortSignal): Promise<readonly ExactComparison[]> {
    const document = await readDocument(join(this.scope.root ?? '', 'claim.md'), claim);
    return [...(await this.checkExactly(document, signal)).comparisons.values()].flat();
  }

  /** A sentence that rests on works which can be read is checked against those alone. */
  async search(claim: string, place: Claim | undefined, signal: AbortSignal): Promise<Evidence[]> {
    const cited = place ? await this.citedBy(place, signal) : [];
    const passages = [...new Set(cited.flatMap(({ work }) => work?.passages ?? []))];
    const works: Evidence = { kind: 'named', private: true, incidental: false, passages };
    if (isRestingOn(cited)) return [works];
    return [...(passages.length > 0 ? [works] : []), ...(await this.searchFiles(claim, place, signal))];
  }

  async citedBy(claim: Claim, signal: AbortSignal, isOffline = false): Promise<Cited[]> {
    if (!claim.sentence.citations) return [];
    await untilAborted(this.store.catchUp(), signal);
    return untilAborted(this.works.of(claim, isOffline), signal);
  }

  /** The sources that ought to state a sentence. Undefined where their silence would mean nothing. */
  async expectedOf(claim: Claim, signal: AbortSignal): Promise<Expected | undefined> {
    if (this.scope.sources.length > 0) await untilAborted(this.store.catchUp({ packed: true }), signal);
    return expectedSources(claim, await this.citedBy(claim, signal), this.store.index, () =>
      this.search(claim.sentence.text, claim, signal),
    );
  }

  private async searchFiles(
    claim: string,
    place: Claim | undefined,
    signal: AbortSignal,
  ): Promise<Evidence[]> {
    await untilAborted(this.store.catchUp({ packed: true }), signal);
    const line = place && (await Page.of(place.document, createPause(signal))).lineOf(place.sentence);
    const subject = line ? subjectsAt(line, 0).find(({ isCode }) => isCode)?.name : undefined;
    const origin = place && { path: place.document.path, text: place.sentence.text, subject };
    return searchFiles({ claim, origin }, this.store.index, this.read, signal);
  }

  /** Whether a file or folder could not be read, which the next try may mend. */
  get hasProblems(): boolean {
    return this.store.problems.size > 0 || this.store.hasFaltered;
  }

  hasName(name: string): boolean {
    return this.store.index.hasName(name);
  }

  /** A document that a passage was quoted from, as the index has it. */
  async documentAt(path: string): Promise<ProseDocument | undefined> {
    const file = this.store.index.fileAt(path);
    return file && this.read(path, file.text);
  }

  /** Notes that a file or folder was saved, made or deleted, or gives a file's unsaved text. The root refreshes all. */
  update(path: string, text?: string): void {
    this.store.note(path, text);
  }

  /** What should have given evidence and could not. */
  async notices(signal: AbortSignal): Promise<string[]> {
    await untilAborted(this.store.catchUp({ packed: this.scope.sources.length > 0 }), signal);
    return [...new Set([...this.store.problems.values(), ...this.store.leftOut.values()])];
  }

  /** Each file of the named sources, and how it was read. */
  async sources(): Promise<{ path: string; name: string; isRead: boolean; how: string }[]> {
    if (this.scope.sources.length === 0) return [];
    await this.store.catchUp({ packed: true });
    const { listed, index, problems, leftOut } = this.store;
    return [...listed.values()]
      .filter(({ kind }) => kind !== 'project')
      .map(({ path, name }) => {
        const file = index.fileAt(path);
        const how = file
          ? howRead(file)
          : (problems.get(path) ?? leftOut.get(path) ?? 'Not read: it has no text.');
        return { path, name, isRead: !!file, how };
      });
  }

  dispose(): void {
    this.closed.abort();
  }

  private codebaseNow(): Codebase {
    const { index, listed } = this.store;
    const { root } = this.scope;
    const stamp = `${index.version} ${listed.size}`;
    if (this.known?.listed === listed && this.known.stamp === stamp) return this.known.codebase;
    const codebase = new Codebase(
      index,
      Array.from(listed.values(), ({ name }) => name),
      async (path) => {
        const isThere = await isUnlisted(root, path);
        this.unlisted[isThere ? 'found' : 'missed'].add(path);
        return isThere;
      },
    );
    this.known = { listed, stamp, codebase };
    return codebase;
  }
}
