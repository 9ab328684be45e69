import type { ComponentChildren, VNode } from 'preact';
import { VERDICT_GLYPHS } from '../src/presentation/glyphs.js';
import type { Verdict } from '../src/reasoning/report/report.js';

export function Icon({ name }: { name: string }): VNode {
  return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}

export function VerdictGlyph({ verdict }: { verdict: Verdict }): VNode {
  return (
    <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={VERDICT_GLYPHS[verdict]} />
    </svg>
  );
}

interface ButtonProps {
  readonly onClick: () => void;
  readonly look?: 'primary' | 'secondary' | 'quiet' | 'link';
  readonly icon?: string;
  /** The tooltip, and the name of a button that shows only an icon. */
  readonly title?: string;
  readonly pressed?: boolean;
  readonly expanded?: boolean;
  readonly disabled?: boolean;
  readonly children?: ComponentChildren;
}

/** A disabled button keeps the keyboard's focus, which the `disabled` attribute would drop. */
export function Button({
  onClick,
  look = 'quiet',
  icon,
  title,
  pressed,
  expanded,
  disabled,
  children,
}: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={`button ${look}`}
      title={title}
      aria-label={children ? undefined : title}
      aria-pressed={pressed}
      aria-expanded={expanded}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      {icon && <Icon name={icon} />}
      {children && <span>{children}</span>}
    </button>
  );
}

/** Without a fraction, it shows only that work goes on. */
export function ProgressBar({ label, fraction }: { label: string; fraction?: number }): VNode {
  const share = fraction === undefined ? undefined : Math.floor(100 * fraction);
  return (
    <div class="progress" role="progressbar" aria-label={label} aria-valuenow={share}>
      <div style={{ width: share === undefined ? undefined : `${share}%` }} />
    </div>
  );
}
