import type { Pair } from '../../src/core/ports.js';

const SHORT = [
  ['Whales are mammals that breathe air.', 'Whales are fish.'],
  ['The bridge opened in 1932, after eight years of work.', 'The bridge opened before 1940.'],
  ['Copper conducts electricity well, so most wires are made of it.', 'Copper is cheaper than silver.'],
  ['It is not true that bats are blind.', 'Bats can see.'],
  ['Marie Curie won two Nobel Prizes, in physics (1903) and in chemistry (1911).', 'Curie won only once.'],
  ['"Are you coming?" she asked. Nobody answered, so she left without them.', 'She went alone.'],
  ['well i mean we never really had a dog but uh my sister did', 'My family has always kept dogs.'],
  [
    'The `--retries` option defaults to 3; set it to 0 in config.json to disable retries.',
    'It retries five times.',
  ],
  ['Revenue rose 12.5% to $4.2 million in Q3, while costs stayed flat.', 'Profit grew in the third quarter.'],
  [
    'Water boils at a lower temperature on a mountain because the air pressure is lower.',
    'Pasta cooks faster there.',
  ],
  ['No.', 'Yes!'],
  [
    'The committee shall report to Congress on each agency that fails to comply.',
    'Some agencies may not comply.',
  ],
  ['Canberra, not Sydney, is the capital of Australia.', "Australia's capital is its largest city."],
  ['A man in a red coat is feeding pigeons outside the station', 'Someone is outdoors'],
  ['If you leave ice in the sun, it melts.', 'Ice does not melt when it gets warm.'],
  ['Zoë paid €5 for a crème brûlée — her first — in São Paulo.', 'Zoë has never been to Brazil.'],
].map(([premise, hypothesis]) => ({ premise: premise!, hypothesis: hypothesis! }));

/** Text in many styles, from which the outliers are measured. None of it comes from a test set. */
export const CALIBRATION_PAIRS: readonly Pair[] = [
  ...SHORT,
  ...SHORT.map(({ premise, hypothesis }) => ({ premise: hypothesis, hypothesis: premise })),
  {
    premise: SHORT.map(({ premise }) => premise).join(' '),
    hypothesis: 'The bridge took eight years to build.',
  },
];
