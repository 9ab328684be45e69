import type { VNode } from 'preact';
import {
  answerSections,
  correctionOf,
  leaning,
  provenance,
  type AnswerEntry,
} from '../src/presentation/answer.js';
import { sourceLabel } from '../src/presentation/statement.js';
import { basisSentence, costSentence, heldBy, percent, VERDICT_LABELS } from '../src/presentation/wording.js';
import { isKnownFact } from '../src/reasoning/report/argue.js';
import { type Report, type TreeNode } from '../src/reasoning/report/report.js';
import { Button, Icon, VerdictGlyph } from './controls.js';
import { send } from './host.js';
import type { DoneState } from './protocol.js';
import { Share } from './share.js';
import { Claim } from './states.js';
import type { ViewProps } from './view.js';

const BASIS_ICONS: Readonly<Record<Report['basis'], string>> = {
  model: 'info',
  evidence: 'book',
  pins: 'pinned',
};
const TONE_ICONS: Readonly<Record<AnswerEntry['tone'], string>> = {
  true: 'check',
  false: 'close',
  open: 'question',
};

export function Answer({ state, change }: Pick<ViewProps, 'change'> & { state: DoneState }): VNode {
  const { report, checkId } = state;
  const { verdict, probability, basis } = report;
  const [correction, held] = [correctionOf(report), heldBy(report)];
  return (
    <section class={`answer ${verdict}`}>
      <header class="verdict">
        <VerdictGlyph verdict={verdict} />
        <h1>
          {VERDICT_LABELS[verdict]} {held && <small>{held}</small>}
        </h1>
        {probability !== null && (
          <p class="probability" title="The marginal probability of the claim, over all readings of the tree">
            <span>
              <strong>{percent(probability)}</strong> likely to be true
            </span>
            <span class="meter" style={{ '--share': probability }} />
          </p>
        )}
      </header>
      <div>
        <Claim text={report.claim} />
        <Share state={state} />
      </div>
      {correction && (
        <div class="callout correction">
          <p>
            <strong>Correction:</strong> <bdi>{correction}</bdi>
          </p>
          {state.canApplyCorrection && (
            <Button
              look="primary"
              title="Replace the claim in the document"
              onClick={() => send({ type: 'applyCorrection', checkId })}
            >
              Apply
            </Button>
          )}
        </div>
      )}
      {answerSections(report).map(({ title, entries }) => (
        <div key={title}>
          <h2>{title}</h2>
          <ul>
            {entries.map(({ node, label, tone, isUnder }) => (
              <li
                key={node.id}
                class={
                  isUnder ? 'reason neither under' : isPlain(label) ? 'reason neither' : `reason is-${tone}`
                }
              >
                <button class="entry" onClick={() => change({ type: 'select', nodeId: node.id })}>
                  <Icon
                    name={
                      isKnownFact(node) ? 'bookmark' : node.kind === 'evidence' ? 'quote' : TONE_ICONS[tone]
                    }
                  />
                  <span>
                    <strong class={isPlain(label) ? 'unseen' : undefined}>{label}: </strong>
                    <bdi>{node.text}</bdi>
                  </span>
                </button>
                <SourceButton state={state} node={node} />
              </li>
            ))}
          </ul>
        </div>
      ))}
      <div class="notes">
        <p class={verdict === 'unverifiable' ? 'note' : 'note muted'}>
          <Icon name={BASIS_ICONS[basis]} />
          <span>
            {leaning(report)} {basisSentence(report)}
          </span>
        </p>
        {report.notices.map((notice) => (
          <p class="note">
            <Icon name="warning" />
            <span>{notice}</span>
          </p>
        ))}
        <p class="note muted provenance">
          <Icon name="chip" />
          <span>
            {provenance(report)}. {costSentence(report)}.{' '}
            <Button look="link" onClick={() => send({ type: 'chooseModel' })}>
              Change model
            </Button>
          </span>
        </p>
      </div>
    </section>
  );
}

/** A reason that is simply true needs no label, and a green tick would argue with a red verdict. */
function isPlain(label: string): boolean {
  return label === 'Held true' || label === 'Quoted';
}

export function SourceButton({
  state: { checkId },
  node,
}: {
  state: DoneState;
  node: TreeNode;
}): VNode | null {
  if (!node.source) return null;
  return (
    <Button
      look="link"
      title="Open the source"
      onClick={() => send({ type: 'openSource', checkId, nodeId: node.id })}
    >
      {sourceLabel(node.source)}
    </Button>
  );
}
