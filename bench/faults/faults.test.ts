import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';

test('a short fault run ends every request validly and leaks nothing', async () => {
  const script = fileURLToPath(new URL('run.ts', import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [script, '--requests', '600']);
  const { requestsBy, endings, remedies, repairs, failovers } = JSON.parse(stdout);
  // The run fails by itself at a wrong ending or a leak. This checks that it met every kind of work.
  expect(Math.min(remedies, repairs, failovers, ...Object.values(requestsBy))).toBeGreaterThan(0);
  expect(Object.keys(endings)).toEqual(
    expect.arrayContaining(['client left', 'error', 'message', 'relayed']),
  );
});
