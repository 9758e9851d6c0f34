import { expect, test } from '@jest/globals';
import { weigh } from './page/browser/waste.ts';

test.each([
  [0.04, 0.1, 'warn'],
  [0.1, 1, undefined],
  [0.4, 2, 'warn'],
  [0.9, 8, 'warn'],
  [2, 6, 'bad'],
  [18, 200, 'warn'],
  [4, 200, undefined],
])('%d wasted of %d is %s', (wasted, cost, tone) => {
  expect(weigh({ cost, wasted: { cost: wasted } }).tone).toBe(tone);
});
