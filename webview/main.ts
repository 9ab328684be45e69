import '@vscode/codicons/dist/codicon.css';
import { createElement, options, render } from 'preact';
import { App } from './app.js';
import { send } from './host.js';
import { showAsText } from './plain-text.js';
import type { HostMessage } from './protocol.js';
import { INITIAL_VIEW, reportOf, updateView, type Change } from './view.js';
import './styles/page.css';
import './styles/answer.css';
import './styles/tree.css';
import './styles/details.css';

options.vnode = showAsText;

let view = INITIAL_VIEW;

/** Draws at once, so that a pin and its verdict reach the screen in the same frame. */
function change(step: Change): void {
  const before = reportOf(view.state);
  view = updateView(view, step);
  const { state } = view;
  render(createElement(App, { view, change }), document.body);
  if ((step.type === 'pin' || step.type === 'undo') && state.kind === 'done' && state.report !== before) {
    send({ type: 'reportChanged', checkId: state.checkId, report: state.report });
  }
}

window.addEventListener('message', ({ data }: MessageEvent<HostMessage>) => {
  if (data.type === 'state' || data.type === 'select') change(data);
});
window.addEventListener('keydown', (event) => {
  if (event.target instanceof HTMLInputElement) return;
  if (event.key === 'z' && (event.ctrlKey || event.metaKey) && !event.shiftKey) change({ type: 'undo' });
});
send({ type: 'ready' });
