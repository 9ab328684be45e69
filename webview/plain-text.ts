import type { VNode } from 'preact';
import { withoutControls } from '../src/presentation/plain-text.js';

/** Runs on all that is drawn, so that no view can forget it. The report itself keeps its characters. */
export function showAsText(vnode: VNode): void {
  const drawn = vnode as { props: string | { title?: unknown } };
  if (typeof drawn.props === 'string') drawn.props = withoutControls(drawn.props);
  else if (typeof drawn.props.title === 'string') drawn.props.title = withoutControls(drawn.props.title);
}
