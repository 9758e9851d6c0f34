import { describe, expect, test } from '@jest/globals';
import { openaiChat, turnout } from 'turnout';
import { mockUpstream } from 'turnout/testing';
import { afterTest, ask, quiet, serve } from '../packages/tests/kit.ts';
import { maskEmails } from './mask-emails.ts';

const ADDRESS = 'first.last+tag@mail.example.com';
const tools = [{ name: 'send', input_schema: { type: 'object', properties: { to: { type: 'string' } } } }];
const aliasIn = ({ body }) => /email-\w+/.exec(JSON.stringify(body))[0];

/** A model that repeats the alias that it was given, in its thinking, its text and a call. */
async function start() {
  const mock = await mockUpstream((request) => {
    const to = aliasIn(request);
    return {
      thinking: `Write to ${to}.`,
      text: `Writing to ${to} now.`,
      toolCalls: [{ name: 'send', input: { to } }],
    };
  });
  afterTest(mock.close);
  const provider = openaiChat({ baseUrl: mock.url, apiKey: 'test-key' });
  const before = [maskEmails('a secret of the app')];
  const routes = [{ model: 'mapped', provider }];
  return {
    mock,
    ...(await serve(turnout({ before, routes, passthrough: { baseUrl: mock.url }, log: quiet }))),
  };
}

describe.each([
  ['mapped', 'chat'],
  ['claude-opus-5', 'anthropic'],
])('on %s', (model, protocol) => {
  test.each(['whole', 'streamed'])(
    'the model sees no address, and the client gets it back %s',
    async (form) => {
      const { sdk, mock } = await start();
      const send = (request) =>
        form === 'whole' ? sdk.messages.create(request) : sdk.messages.stream(request).finalMessage();
      const first = ask({ model, tools, messages: [{ role: 'user', content: `Write to ${ADDRESS}.` }] });
      const { content } = await send(first);
      const alias = aliasIn(mock.requests.at(-1));
      expect(content).toMatchObject([
        { thinking: `Write to ${alias}.` },
        { text: `Writing to ${ADDRESS} now.` },
        { input: { to: ADDRESS } },
      ]);

      const result = { type: 'tool_result', tool_use_id: content[2].id, content: `Sent to ${ADDRESS}` };
      await send({
        ...first,
        messages: [...first.messages, { role: 'assistant', content }, { role: 'user', content: [result] }],
      });
      const last = mock.requests.at(-1);
      expect(last.protocol).toBe(protocol);
      // The question, the thinking, the text, the call and its result all hold the same alias.
      expect(JSON.stringify(last.body).match(/email-\w+/g)).toEqual(Array(5).fill(alias));
      expect(JSON.stringify(mock.requests)).not.toContain('example.com');
    },
  );
});
