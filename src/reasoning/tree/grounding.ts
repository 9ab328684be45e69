import { leansOnContext } from '../../claims/stand-alone.js';
import type { ExactComparison } from '../../code/exact.js';
import type { Evidence } from '../../evidence/passage.js';
import { saysMoreThan } from '../../language/clauses.js';
import { coverage, termsOf } from '../../language/terms.js';
import { CLAIM_ID, type Grounding, type TreeNode } from '../report/report.js';
import type { CheckRequest } from '../request.js';
import type { Inquiry } from './inquiry.js';
import { partNodes } from './parts.js';
import {
  addPassage,
  DOUBTFUL,
  fromComparison,
  isTelling,
  testimoniesOn,
  type MayRead,
  type Testimony,
} from './testimony.js';
import { ancestorsOf } from './tree.js';

export interface Grounds extends Pick<CheckRequest, 'evidence' | 'comparisons' | 'lookUp'> {
  readonly mayRead?: MayRead;
}

/** Reads a tree's statements against the evidence, and adds the passages that bear on them. */
export class EvidenceReader {
  /** By the text of each part of the claim, or of the claim where it was read whole. */
  private readonly found = new Map<string, Testimony[]>();
  private evidence: readonly Evidence[];

  constructor(
    private readonly inquiry: Inquiry,
    private readonly grounds: Grounds,
  ) {
    this.evidence = grounds.evidence ?? [];
  }

  /** What the sources say of the claim as a whole. */
  get outcome(): { grounding?: Grounding } {
    const found = [...this.found.values()].map((testimonies) => testimonies.filter(isTelling));
    if (found.length === 0) return {};
    const against = found.flat().find(({ kind }) => kind === 'contradicts');
    if (against) return { grounding: 'contradicted' };
    const stated = found.filter((testimonies) => testimonies.length > 0).length;
    const isWhole = stated === found.length && !found.flat().some(({ isPartial }) => isPartial);
    return { grounding: isWhole ? 'stated' : stated > 0 ? 'partly-stated' : 'not-stated' };
  }

  async readClaim(): Promise<void> {
    const { inquiry } = this;
    const claim = inquiry.node(CLAIM_ID);
    const parts = partNodes(claim.text);
    const roots = parts.length > 0 ? parts : [claim];
    const found = await Promise.all(roots.map((root) => this.readPart(root, roots)));
    for (const [at, { text }] of roots.entries()) this.found.set(text, found[at]!);

    // Parts that no passage speaks of would only make the claim look unlikely.
    const isSplit = parts.length > 0 && found.flat().some(({ kind }) => kind !== null);
    if (isSplit) inquiry.nodes.push(...parts);
    for (const [at, testimonies] of (isSplit ? found : [found.flat().slice(0, 2)]).entries())
      for (const testimony of testimonies) addPassage(inquiry, isSplit ? parts[at]! : claim, testimony);
  }

  /**
   * Looks each reason up, and reads it against all that was found. A reason may name what the claim only describes,
   * so where it leads to new articles, the claim is read again too.
   */
  async readReasons(reasons: readonly TreeNode[]): Promise<void> {
    const { inquiry, grounds } = this;
    const chosen = (): Evidence[] => this.evidence.filter(({ incidental }) => !incidental);
    if (reasons.length === 0 || (!grounds.lookUp && chosen().length === 0)) return;
    // The model can only guess what "this film" is, and that film's article would then refute the claim.
    if (leansOnContext(inquiry.node(CLAIM_ID).text)) return;
    inquiry.announce('Looking explanations up');
    const more = await Promise.all(reasons.map(({ text }) => grounds.lookUp?.(text, inquiry.signal) ?? []));
    const known = countPassages(this.evidence);
    this.evidence = more.flat().reduce(withNewDocuments, this.evidence);

    const found = await Promise.all(reasons.map(({ text }) => testimoniesOn(text, inquiry, chosen())));
    for (const [at, reason] of reasons.entries())
      for (const testimony of found[at]!.filter(isTelling)) addPassage(inquiry, reason, testimony);
    if (countPassages(this.evidence) === known) return;
    const roots = new Set(reasons.map((reason) => ancestorsOf(inquiry.nodes, reason).at(-1)!));
    for (const root of roots) if (this.found.has(root.text)) await this.readAgain(root);
  }

  private async readAgain(root: TreeNode): Promise<void> {
    const { inquiry } = this;
    if (this.found.get(root.text)!.some(isTelling)) return;
    const testimonies = await testimoniesOn(root.text, inquiry, this.evidence, this.grounds.mayRead);
    if (testimonies.length === 0) return;
    this.found.set(root.text, testimonies);
    inquiry.nodes = inquiry.nodes.filter(({ kind, parent }) => kind !== 'evidence' || parent !== root.id);
    for (const testimony of testimonies) addPassage(inquiry, root, testimony);
  }

  private async readPart(part: TreeNode, parts: readonly TreeNode[]): Promise<Testimony[]> {
    const { comparisons = [], mayRead } = this.grounds;
    const compared = comparisons.filter((comparison) => partWith(comparison, parts) === part);
    const wrong = compared.find(({ agrees }) => !agrees);
    const exact = compared[0] && fromComparison(wrong ?? compared[0]);
    const values = compared.map(({ stated }) => stated);
    if (exact && (wrong || !saysMoreThan(part.text, values))) return [exact];
    const isRefutedExactly = comparisons.some(({ agrees }) => !agrees);
    const read = isRefutedExactly ? [] : await testimoniesOn(part.text, this.inquiry, this.evidence, mayRead);
    return exact && !read.some(isTelling) ? [{ ...exact, strength: DOUBTFUL, isPartial: true }] : read;
  }
}

/** Of the parts that have a compared value, the one that shares most words with what the code says. */
function partWith({ stated, statement }: ExactComparison, parts: readonly TreeNode[]): TreeNode {
  const having = parts.filter(({ text }) => text.includes(stated));
  const shared = ({ text }: TreeNode): number => coverage(termsOf(statement), new Set(termsOf(text)));
  return having.toSorted((a, b) => shared(b) - shared(a))[0] ?? parts[0]!;
}

const countPassages = (evidence: readonly Evidence[]): number =>
  evidence.reduce((sum, { passages }) => sum + passages.length, 0);

/** The articles of one kind of source are ranked and read together, since a claim may take two of them. */
function withNewDocuments(evidence: readonly Evidence[], more: Evidence): readonly Evidence[] {
  const same = evidence.find(({ kind }) => kind === more.kind);
  if (!same) return [...evidence, more];
  const known = new Set(evidence.flatMap(({ passages }) => passages.map(({ document }) => document)));
  const passages = [...same.passages, ...more.passages.filter(({ document }) => !known.has(document))];
  return evidence.map((source) => (source === same ? { ...same, passages } : source));
}
