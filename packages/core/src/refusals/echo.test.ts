import { expect, test } from '@jest/globals';
import { ask, inSession, quiet, say, scripted, serve } from '../../../tests/kit.ts';
import { gateway, textOf, upstreamError } from '../index.ts';

test.each([
  ['Could not parse: insufficient balance', 'insufficient balance', 'main'],
  ['Bad line\nquota exceeded', 'quota exceeded', 'main'],
  ['Payment: insufficient balance', 'Hello', 'spare'],
])('after %j to the prompt %j, the next conversation is served by %s', async (message, content, next) => {
  const provider = scripted((_request, _context, count) => {
    if (count === 1) throw upstreamError({ error: { message } }, { status: 400 });
    return say('main');
  });
  const fallbacks = [{ provider: scripted(() => say('spare')) }];
  const { post } = await serve(gateway({ routes: [{ model: '*', provider, fallbacks }], log: quiet }));
  await post(ask({ messages: [{ role: 'user', content }] }), inSession('first'));
  expect(textOf((await post(ask(), inSession('second'))).json.content)).toBe(next);
});
