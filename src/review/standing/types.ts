import type { Range, Source } from '../../core/places.js';
import type { RatedFinding, SentenceReview } from '../result.js';

/** The most doubtful first. */
export const STANDINGS = ['contradicted', 'doubtful', 'unsourced', 'unchecked', 'confirmed'] as const;
export type Standing = (typeof STANDINGS)[number];

export const STANDING_LABELS: Readonly<Record<Standing, string>> = {
  contradicted: 'Contradicted',
  doubtful: 'Doubtful',
  unsourced: 'Not in the sources',
  unchecked: 'Not checked',
  confirmed: 'Confirmed',
};

/** The standings, with what only the model vouches for apart. Each has a sign, so that none is told by colour alone. */
export const MARKS = {
  confirmed: { sign: '✓', label: STANDING_LABELS.confirmed },
  believed: { sign: '~', label: 'Believed by the model' },
  unchecked: { sign: '∅', label: STANDING_LABELS.unchecked },
  unsourced: { sign: '○', label: STANDING_LABELS.unsourced },
  doubtful: { sign: '?', label: STANDING_LABELS.doubtful },
  contradicted: { sign: '✗', label: STANDING_LABELS.contradicted },
} as const;
export type Mark = keyof typeof MARKS;

export const markOf = ({ standing, basis }: Judgement): Mark =>
  standing === 'confirmed' && basis === 'memory' ? 'believed' : standing;

export interface Judgement {
  readonly standing: Standing;
  /** Show this rather than the standing's name: what only the model vouches for is never called confirmed. */
  readonly label: string;
  /** Whole sentences. They do not repeat `passage` or `recalled`. */
  readonly reason: string;
  /** `user`: pins or known facts. `hand`: the writer ticked it off. Null where nothing speaks of the sentence. */
  readonly basis: 'passage' | 'memory' | 'user' | 'hand' | null;
  /** Only for a doubtful sentence, and only where it leans. */
  readonly leaning: 'true' | 'false' | null;
  readonly passage?: Quotation;
  /** The statement that weighs most, where that is the model's or the user's. */
  readonly recalled?: string;
  /** False for a heading, a question and whatever else was skipped. These are in no tally, and need no mark. */
  readonly isClaim: boolean;
  /** It is refuted, and yet has no finding: that was dismissed, or its rule is off. */
  readonly isDismissed?: true;
}

export interface SentenceStanding extends Judgement {
  readonly sentence: SentenceReview;
  /** Those that start inside it, without dead links. */
  readonly findings: readonly RatedFinding[];
  /** The words at fault, where they are less than the sentence. */
  readonly fault?: Range;
}

export interface Quotation {
  /** The nearest passage settles nothing. */
  readonly role: 'deciding' | 'nearest';
  readonly text: string;
  readonly source?: Source;
  /** The model's reason that it bears on, where it does not speak of the sentence itself. */
  readonly via?: string;
}
