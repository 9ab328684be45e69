import type { Prose } from '../prose/prose.js';

/** Stands for a citation that is part of its sentence, such as `\citet`. */
export const CITED_AUTHORS = 'The authors';

/** A formula is read where it can be written on one line, and else leaves a gap. The span includes its delimiters. */
export function readFormula(prose: Prose, start: number, end: number): void {
  const number = /^(?:\$|\\\()(-?\d[\d.,]*)(\\%)?(?:\$|\\\))$/.exec(prose.source.slice(start, end));
  if (number) return prose.replace(start, end, `${number[1]}${number[2] ? '%' : ''}`);
  const text = (/^(?:\$|\\\()([^$]{1,200}?)(?:\$|\\\))$/.exec(prose.source.slice(start, end))?.[1] ?? '')
    .replace(/\\(?:text|mathrm|mathit|mathbf)\{([^{}]*)\}|\{(,)\}/g, '$1$2')
    .replace(/\\([a-zA-Z]+|[%,;])/g, (command, name: string) => SIGNS.get(name) ?? command)
    .replace(/([_^])\{(-?[\p{L}\d.]+)\}/gu, '$1$2')
    .trim();
  if (text === '' || /[\\{}]/.test(text)) prose.gap(start, end);
  else prose.symbol(start, end, text);
}

const SIGNS = new Map([
  ...`%:% times:× cdot:· pm:± approx:≈ sim:~ le:≤ leq:≤ ge:≥ geq:≥ ne:≠ neq:≠ infty:∞ log:log alpha:α beta:β gamma:γ
    delta:δ Delta:Δ epsilon:ε eta:η theta:θ kappa:κ lambda:λ mu:μ pi:π rho:ρ sigma:σ tau:τ phi:φ chi:χ omega:ω`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
  [',', ' '],
  [';', ' '],
]);

/** Keeps "10<sup>6</sup>" from reading as 106, and a footnote mark from joining the word before it. */
export function readSuperscript(prose: Prose, start: number, end: number, text: string): void {
  const before = prose.source.slice(Math.max(0, start - 4), start);
  if (/^(st|nd|rd|th|®|™)$/.test(text)) prose.replace(start, end, text);
  else if (/^[-−+]?\w+$/.test(text) && /(\d|\b[a-z]{1,2})$/i.test(before))
    prose.replace(start, end, `^${text}`);
  else prose.omit(start, end);
}
