import { afterEach, expect, jest, test } from '@jest/globals';
import { RecentObjects } from './recent-objects.ts';

afterEach(() => void jest.useRealTimers());

test('an object is remembered through a long run of writes and one pause, but not two', () => {
  jest.useFakeTimers();
  const known = new RecentObjects();
  const first = {};
  const writeAfter = (ms) => {
    jest.advanceTimersByTime(ms);
    known.set({}, 1);
    return known.get(first);
  };
  known.set(first, 0);
  expect([5, 5, 5, 5, 5, 1000, 1000].map(writeAfter)).toEqual([0, 0, 0, 0, 0, 0, undefined]);
});
