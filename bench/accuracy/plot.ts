import { reliability } from '../../src/reasoning/calibration/scores.js';
import type { Checked } from './sets.js';
import { answerOf, groupBy } from './tables.js';

const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];
const x = (share: number) => (60 + 320 * share).toFixed(1);
const y = (share: number) => (340 - 320 * share).toFixed(1);

/** The probability given against the share of claims that were true. A dot's area is its number of claims. */
export function reliabilityPlot(results: readonly Checked[]): string {
  const series = groupBy(
    results.filter(({ method }) => method === 'maieutic'),
    ({ set }) => set,
  ).map((rows, index) => {
    const dots = reliability(rows.map(answerOf)).map(
      ({ count, predicted, observed }) =>
        `<circle cx="${x(predicted)}" cy="${y(observed)}" r="${(1 + Math.sqrt(count) / 2).toFixed(1)}" opacity="0.7"/>`,
    );
    return `<g fill="${COLOURS[index % COLOURS.length]}">${dots.join('')}<text x="72" y="${40 + 17 * index}">● ${rows[0].set}</text></g>`;
  });
  const ticks = [0, 0.5, 1].map(
    (at) =>
      `<text x="${x(at)}" y="358" text-anchor="middle">${at}</text><text x="52" y="${y(at - 0.012)}" text-anchor="end">${at}</text>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="390" font-family="sans-serif" font-size="13">
<rect width="400" height="390" fill="white"/>
<path d="M60 20V340H380V20ZM60 340L380 20" fill="none" stroke="#999"/>
${[...ticks, ...series].join('\n')}
<text x="220" y="380" text-anchor="middle">Probability given</text>
<text transform="translate(18 180) rotate(-90)" text-anchor="middle">Share that were true</text>
</svg>
`;
}
