import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';

test('a short fault run ends every request validly and leaks nothing', async () => {
  const script = fileURLToPath(new URL('run.ts', import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [script, '--requests', '600']);
  const { endings, ...rest } = JSON.parse(stdout);
  expect(rest).toEqual({ requests: 600, leakedSockets: [0, 0], leakedTimers: 0 });
  expect(Object.keys(endings).sort()).toEqual(['client left', 'error', 'message', 'relayed']);
});
