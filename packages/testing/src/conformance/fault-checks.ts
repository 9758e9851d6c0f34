import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { assertSame } from './content-checks.ts';
import type { Scene } from './scene.ts';

const LONG_TEXT = 'This answer is long enough to come in several events, and it will never be finished.';
/** How long to wait for the first text. A provider whose upstream does not stream has none to give. */
const FIRST_TEXT_MS = 250;

async function assertMessage(response: Response, message: string): Promise<void> {
  const text = await response.text();
  assert.ok(!response.ok && text.includes(message), `Expected an error that says "${message}", not ${text}.`);
}

export async function errors(scene: Scene): Promise<void> {
  for (const status of [400, 429, 503]) {
    const error = `The upstream says ${status}`;
    const response = await scene.post({
      status,
      error,
      headers: status === 429 ? { 'retry-after': '7' } : {},
    });
    assertSame(`the status after an upstream ${status}`, response.status, status);
    if (status === 429) assertSame('retry-after', response.headers.get('retry-after'), '7');
    await assertMessage(response, error);
  }
  // Not every protocol has an error event.
  if (scene.options.wire) return;
  const error = 'The upstream broke down';
  await assertMessage(await scene.post({ text: 'It will', error }), error);
}

export async function cutStream(scene: Scene): Promise<void> {
  // A provider that always fails must not pass.
  await scene.ask({ text: LONG_TEXT });
  for (const [what, fault] of [
    ['lost its connection', { cut: true }],
    ['ended before its last event', { endEarly: true }],
  ] as const) {
    const response = await scene.post({ text: LONG_TEXT, ...fault });
    await response.text();
    assert.ok(
      response.status >= 500,
      `An answer that ${what} gave a ${response.status}, not a 5xx. Yield finish only when the upstream says so.`,
    );
  }
}

export async function abort(scene: Scene): Promise<void> {
  for (const hang of [0, true] as const) {
    const client = new AbortController();
    const before = scene.requests.length;
    const response = scene
      .post({ text: LONG_TEXT, hang }, { stream: true }, client.signal)
      .catch(() => undefined);
    await scene.until('the provider to call the upstream', () => scene.requests.length > before);
    if (hang) await Promise.race([response, sleep(FIRST_TEXT_MS)]);
    client.abort();
    await scene.until(
      'the upstream request to be closed after the client left. Pass context.signal to it',
      () => scene.last.closedEarly,
    );
  }
}
