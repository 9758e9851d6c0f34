import { expect, test } from '@jest/globals';
import { anthropic, gateway, openaiChat, openaiResponses, passthrough } from 'turnout';
import { ask, quiet, recorder, say, scripted, serve } from './kit.ts';

const KEYLESS = { baseUrl: 'http://127.0.0.1:9', apiKeyEnv: 'A_KEY_THAT_IS_NOT_SET' };

test.each([openaiChat, openaiResponses, anthropic, passthrough].map((plugin) => [plugin.name, plugin]))(
  'a fallback on %s with no key makes no call, and hides no target after it',
  async (_name, plugin) => {
    const events = recorder();
    const fallbacks = [
      { name: 'keyless', provider: plugin(KEYLESS) },
      { name: 'healthy', provider: scripted(say('Hello')) },
    ];
    const down = openaiChat({ baseUrl: KEYLESS.baseUrl });
    const routes = [{ model: '*', name: 'down', provider: down, fallbacks }];
    const client = await serve(events, gateway({ routes, log: quiet }));
    expect((await client.post(ask())).status).toBe(200);
    const targetsOf = async (type) => (await events.of(type)).map(({ target }) => target);
    expect(await targetsOf('failover')).toEqual(['down', 'keyless']);
    expect(await targetsOf('call')).toEqual(['down', 'healthy']);
    expect(await targetsOf('call_end')).toEqual(['down', 'healthy']);
  },
);
