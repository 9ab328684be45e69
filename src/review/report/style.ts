import { trusted } from '../../presentation/markup.js';

/** A note is fixed to the window, so that opening one never moves the text. */
export const STYLE = trusted(`
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
  --paper: light-dark(#fff, #15181d); --card: light-dark(#f7f8fa, #1f242b); --line: light-dark(#d8dde3, #39414b);
  --muted: light-dark(#59636e, #a2abb5); --ink: light-dark(#1f2328, #e3e7ec); --tone: var(--muted);
  background: var(--paper); color: var(--ink) }
.confirmed { --tone: light-dark(#1a7f37, #57c46b) }
.believed { --tone: light-dark(#2f7382, #7db8c6) }
.unchecked { --tone: light-dark(#6a737d, #8f99a4) }
.unsourced { --tone: light-dark(#7a4bd0, #b996f7) }
.doubtful { --tone: light-dark(#8a5a00, #e0ab3c); --fill: light-dark(#f0ac00, #e0ab3c) }
.contradicted { --tone: light-dark(#c9202c, #ff8078) }
body { margin: 0 }
main { max-width: 680px; margin: 0 auto; padding: 40px 20px 50vh }
p, ul, dl { margin: 0 0 10px; padding: 0; list-style: none }
h1 { margin: -6px 0 16px; font-size: 1.9em; line-height: 1.2 }
h2 { margin: 36px 0 12px; padding-bottom: 6px; border-bottom: 1px solid var(--line); font-size: 1em }
a { color: light-dark(#0b62c4, #79b8ff) }
footer { margin-top: 40px; padding-top: 12px; border-top: 1px solid var(--line) }
.muted, cite, dt { color: var(--muted); font-size: 13px; font-style: normal }
.sign { color: var(--tone); font-family: system-ui, sans-serif; font-weight: 700 }
.bar { display: flex; gap: 2px; height: 10px; border-radius: 5px; overflow: hidden }
.bar:empty { display: none }
.bar span { min-width: 4px; background: var(--fill, var(--tone)) }
.bar .unchecked { background: var(--line) }
.legend { display: grid; grid-template-columns: repeat(auto-fill, minmax(210px, 1fr)); gap: 2px 12px; margin-top: 12px; font-size: 14px }
.legend .sign { display: inline-block; width: 22px }
nav li > * { display: grid; grid-template-columns: 22px 1fr; margin: 0 -8px; padding: 5px 8px; border-radius: 6px; color: inherit; text-decoration: none }
nav a:hover { background: var(--card) }
nav li .muted { display: block }
.remark { padding: 6px 12px; border-left: 3px solid var(--tone); background: var(--card); font: 14px/1.5 system-ui, sans-serif }
.draft { font: 17px/1.75 Charter, Georgia, serif }
.paragraph, pre { margin: 14px 0 }
.heading { margin: 24px 0 6px; font-size: 1.1em; font-weight: 700; line-height: 1.35 }
.heading.top { font-size: 1.45em }
.item { display: list-item; margin: 4px 0 4px 24px }
.row, .header { display: flex; gap: 16px; padding: 5px 0; border-bottom: 1px solid var(--line); font-size: .9em }
.header { font-weight: 700 }
.row > div, .header > div { flex: 1 }
pre { padding: 10px 12px; border-radius: 6px; background: var(--card); font-size: 13px; line-height: 1.5; white-space: pre-wrap }
.claim { border-radius: 3px; color: inherit; text-decoration: none; scroll-margin: 25vh }
.claim .sign { margin: 0 2px 0 3px; font-size: 12px; line-height: 1; vertical-align: 4px }
mark { background: none; color: inherit; text-underline-offset: 4px }
.confirmed mark { text-decoration: underline 1px color-mix(in srgb, var(--tone) 55%, transparent) }
.believed mark { text-decoration: underline dotted 1px var(--tone) }
.unsourced mark, .doubtful mark, .contradicted mark { border-radius: 3px; background: color-mix(in srgb, var(--fill, var(--tone)) 17%, transparent) }
.contradicted mark { text-decoration: underline wavy 1px var(--tone) }
.claim:hover { background: var(--card) }
.claim:target, .claim:has(+ :target) { padding: 4px 0; background: light-dark(#dfe9f7, #2b3a50) }
.note, .hint { display: none; position: fixed; box-sizing: border-box }
.note { z-index: 1; inset: auto 0 0; max-height: 50vh; overflow: auto; padding: 14px 20px 8px; outline: 0;
  border-top: 3px solid var(--tone); background: var(--card); box-shadow: 0 0 24px #0003; font: 14px/1.5 system-ui, sans-serif }
.note:target, .claim:target + .note { display: block }
.label { display: flex; align-items: center; gap: 8px; color: var(--tone); font-size: 16px; font-weight: 700 }
.label a { margin: -8px -10px -8px auto; padding: 4px 10px; color: var(--muted); font-size: 20px; font-weight: 400; text-decoration: none }
.said { font: 16px/1.45 Charter, Georgia, serif }
dt { margin-top: 12px; font-weight: 600 }
dd { margin: 3px 0 0; padding-left: 10px; border-left: 2px solid var(--line) }
cite, details .muted { display: block }
details { margin-top: 12px; padding: 8px 0; border-top: 1px solid var(--line) }
details li { margin-top: 8px; padding-left: 10px; border-left: 2px solid var(--line) }
summary { cursor: pointer; font-weight: 600 }
@media screen and (min-width: 1100px) {
  main { margin-left: calc(50% - 550px); padding-bottom: 60px }
  .note, .hint { inset: 40px auto auto calc(50% + 190px); width: 340px; max-height: calc(100vh - 80px); border-radius: 8px }
  .note { box-shadow: 0 0 0 1px var(--line) }
  .hint { display: block; padding: 16px 20px; border: 1px dashed var(--line) }
}
@media print {
  main { padding: 0 }
  .bar, mark { print-color-adjust: exact }
  .note:not(.unchecked, .believed) { display: block; position: static; max-height: none; margin: 8px 0; box-shadow: none; break-inside: avoid }
  .said, .label a, details:not([open]) { display: none }
}
`);
