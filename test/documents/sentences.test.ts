import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sentencesOf, testReading } from './reading.js';

// A bar stands where one sentence ends and the next begins.
const TEXTS = [
  'Prof. Adeyemi met Mrs. Lund at Mt. Kenya.',
  'St. Lucia is an island.|It lies off Martinique.',
  'She lives on Baker St.|The house is old.',
  'They sell nails, screws, etc.|Prices are low.',
  'Nails, screws, etc. are sold here.',
  'John F. Kennedy read J. R. R. Tolkien.',
  'E. coli lives in the gut.',
  'Plots are drawn with R.|R is free.',
  'Lemons hold vitamin C.|Sailors ate them.',
  'The kernel is written in C.|It is fast.',
  'The U.S. Senate has 100 seats.',
  'He moved to the U.S.|He liked it.',
  'Washington, D.C. is no state.',
  'It opens at 9 a.m. on weekdays.',
  'It closes at 5 p.m.|Visitors leave then.',
  'Some cities, e.g. Lima, are dry.',
  'See Fig. 3 and No. 7 on p. 12.',
  'The answer was no.|Nobody argued.',
  'Ng et al. (2019) agree.',
  'Acme Inc. makes anvils.',
  'It was sold to Acme Inc.|The price is secret.',
  'Pi is 3.14, and Node.js 20.1.0 reads .env files.',
  'It was built in 1932.|1933 was quiet.',
  'It weighs 5 kg.|Lead weighs more.',
  'Yarn is fast.|npm is slower.',
  'Phones vary.|iPhones run iOS.',
  'Visit https://example.org/a.b?c=d today.',
  'She said, "It is cold."|He nodded.',
  '"Is it cold?" she asked.',
  'It waited... and waited.',
  'Is it wet?|Yes!|It rains.',
  'Yahoo! Mail began in 1997.',
  'Tin melts easily.[4]|Lead does too.',
  'It rained (a lot).|(It often does.)|Roads flooded.',
  'Martin Luther King Jr. was born in Atlanta.',
  'It was World War I.|Millions died.',
  'It boils at 100 °C.|Steam follows.',
  'Él llegó.|Éramos tres.',
];
for (const text of TEXTS) {
  test(`splits: ${text}`, async () => {
    assert.deepEqual(await sentencesOf('a.txt', text.replaceAll('|', ' ')), text.split('|'));
  });
}

testReading('a.txt', [
  ['full-width stops need no space', '水是液体。冰是固体。', '水是液体。', '冰是固体。'],
  ['markup is text', 'Use *stars* and <b> freely.', 'Use *stars* and <b> freely.'],
  ['bullets', '- Tin melts\n- Lead sinks\n1. Iron rusts', 'Tin melts', 'Lead sinks', 'Iron rusts'],
  [
    'a year that a wrapped line starts with',
    'It opened in\n1932. It closed.',
    'It opened in 1932.',
    'It closed.',
  ],
  [
    'a number that a wrapped line starts with',
    'The number of seats is\n100. It is fixed.',
    'The number of seats is 100.',
    'It is fixed.',
  ],
  [
    'a title with no blank line',
    'Metals\nTin melts at a low temperature.',
    'Metals',
    'Tin melts at a low temperature.',
  ],
  [
    'a wrapped name',
    'It was built by\nGustave Eiffel and his firm in Paris.',
    'It was built by Gustave Eiffel and his firm in Paris.',
  ],
  ['unusual spaces', 'Tin\u00A0melts.\u2003Le\u00ADad sinks.', 'Tin melts.', 'Lead sinks.'],
  ['nothing but space', ' \n\t\n'],
]);
