import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { ask, scripted, serve } from '../../../tests/kit.ts';
import { readStream } from '../../../tests/wire.ts';
import { GatewayError, gateway } from '../index.ts';

const FINISH = { type: 'finish', reason: 'end_turn' };
const words = (count) => Array.from({ length: count }, (_, index) => ({ type: 'text', text: ` w${index}` }));
const textIn = (parts) => parts.map(({ text }) => text).join('');
const deltasIn = (events) => events.flatMap(({ delta }) => (delta?.text ? [delta] : []));
const serveParts = (script) => serve(gateway({ routes: [{ model: 'test', provider: scripted(script) }] }));

test.each([
  [20, 20],
  [300, 34],
])('%d parts that come at once are at most %d deltas', async (count, most) => {
  const { events } = await (await serveParts([...words(count), FINISH])).post(ask({ stream: true }));
  expect(textIn(deltasIn(events))).toBe(textIn(words(count)));
  expect(deltasIn(events)).toHaveLength(most);
});

test('the end of a burst does not wait for the next part', async () => {
  const seen = Promise.withResolvers();
  const client = await serveParts(async function* () {
    yield* words(100);
    await seen.promise;
    yield FINISH;
  });
  const stream = client.sdk.messages
    .stream(ask())
    .on('text', (_, all) => all.endsWith(' w99') && seen.resolve());
  expect(await stream.finalText()).toBe(textIn(words(100)));
});

test('an error in a burst comes after all the text before it', async () => {
  const { events } = await (await serveParts([...words(100), new GatewayError(502, 'Cut.')])).post(
    ask({ stream: true }),
  );
  expect([textIn(deltasIn(events)), events.at(-1).error.message]).toEqual([textIn(words(100)), 'Cut.']);
});

test('a reply is the same whether its parts come at once or one by one', async () => {
  const id = fc.constantFrom(undefined, 'a', 'b');
  const part = fc.oneof(
    fc.record({ type: fc.constant('text'), text: fc.constantFrom('x', ' ', ''), id }),
    fc.record({
      type: fc.constant('thinking'),
      text: fc.constant('t'),
      signature: fc.constantFrom(undefined, 's'),
      id,
    }),
    fc.record({
      type: fc.constant('tool_call'),
      id: fc.constantFrom('c1', 'c2'),
      arguments: fc.constant('y'),
    }),
  );
  const call = (id, json, name) => ({ type: 'tool_call', id, name, arguments: json });
  let script;
  const client = await serveParts(() => script);
  const content = async (parts) => (
    (script = parts), readStream((await client.post(ask({ stream: true }))).events).content
  );
  async function* oneByOne(parts) {
    for (const one of parts) yield await new Promise((resolve) => setImmediate(resolve, one));
  }
  await fc.assert(
    fc.asyncProperty(fc.array(part, { minLength: 60, maxLength: 90 }), async (middle) => {
      const parts = [
        call('c1', '{"a":"', 'One'),
        call('c2', '{"a":"', 'Two'),
        ...middle,
        call('c1', '"}'),
        call('c2', '"}'),
        FINISH,
      ];
      expect(await content(parts)).toEqual(await content(oneByOne(parts)));
    }),
    { seed: 1, numRuns: 30 },
  );
});
