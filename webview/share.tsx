import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from './controls.js';
import { send } from './host.js';
import type { DoneState } from './protocol.js';

const FORMATS = [
  ['html', 'One page that opens anywhere'],
  ['svg', 'A picture of the tree'],
  ['json', 'A report that Maieutic can open again'],
] as const;

/** The line under the claim: where it stands, and what can be done with its report. */
export function Share({ state: { checkId, origin } }: { state: DoneState }): VNode {
  const [saving, setSaving] = useState(false);
  return (
    <>
      <div class="actions share">
        {origin && (
          <Button look="link" title="Go to the claim" onClick={() => send({ type: 'openOrigin', checkId })}>
            {origin}
          </Button>
        )}
        <Button icon="refresh" title="Check again" onClick={() => send({ type: 'retry' })} />
        <Button
          icon="copy"
          title="Copy as Markdown"
          onClick={() => send({ type: 'copyMarkdown', checkId })}
        />
        <Button icon="save" title="Save as…" expanded={saving} onClick={() => setSaving(!saving)} />
      </div>
      {saving && (
        <div class="actions formats" role="group" aria-label="Save as">
          {FORMATS.map(([format, purpose]) => (
            <Button look="secondary" title={purpose} onClick={() => send({ type: 'save', checkId, format })}>
              {format.toUpperCase()}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}
