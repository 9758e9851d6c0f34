// What the checks of the `turnout` command share.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';

const START_MS = 300_000;

/** Runs a command that serves the demo model, asks it for a turn, calls `whileServing`, and stops it. */
export async function checkServes([program, ...args], { cwd, env = {}, whileServing } = {}) {
  // npx does not pass signals on, so the command gets a process group, and the whole group is stopped.
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env, PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
    detached: true,
  });
  const closed = once(child, 'close');
  const output = on(child.stdout.setEncoding('utf8'), 'data', {
    close: ['end'],
    signal: AbortSignal.timeout(START_MS),
  });
  let printed = '';
  async function untilPrinted(pattern) {
    while (!pattern.test(printed)) {
      const { done, value } = await output.next();
      assert.ok(!done, `${program} ended before it printed ${pattern}:\n${printed}`);
      printed += value[0];
    }
    return pattern.exec(printed);
  }

  try {
    const [, url, port] = await untilPrinted(/listening on (http:\/\/127\.0\.0\.1:(\d+))\n/);
    const reply = await fetch(`${url}/v1/messages`, {
      method: 'POST',
      headers: { 'x-turnout-token': env.TURNOUT_TOKEN ?? '' },
      body: JSON.stringify({ model: 'demo', max_tokens: 99, messages: [{ role: 'user', content: 'Ping' }] }),
    });
    assert.match(await reply.text(), /Your last message: Ping/);
    await whileServing?.({ pid: child.pid, port, untilPrinted });
  } finally {
    const isRunning = child.pid && child.exitCode === null && child.signalCode === null;
    if (isRunning) process.kill(-child.pid, 'SIGTERM');
    await closed;
  }
  return child.exitCode;
}

// As a program: node command.mjs COMMAND...
if (import.meta.main) await checkServes(process.argv.slice(2));
