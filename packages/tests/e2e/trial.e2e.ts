import { expect, test } from '@jest/globals';
import { turnout } from 'turnout';
import { afterTest, ask, recorder, serve } from '../kit.ts';
import { llamaServer, MODEL } from './local-servers/servers.ts';
import { callText, JINJA } from './local-servers/templates.ts';

/** A template that refuses in words that no table knows. */
const CRYPTIC_JINJA = `
{%- for tool in tools or [] %}
  {%- if tool.function.name == 'Read' and not tool.function.description %}{{- raise_exception('The heron declines.') }}{%- endif %}
{%- endfor %}
{%- for message in messages %}
  {%- if message.role == 'user' and not loop.first and messages[loop.index0 - 1].role == 'tool' %}
    {{- raise_exception('The tide is out.') }}
  {%- elif message.role == 'tool' and message.tool_call_id | length != 9 %}
    {{- raise_exception('Wrong ticket for this ferry.') }}
  {%- endif %}
{%- endfor %}${JINJA}`;

const rules = [
  { cue: '@read@', reply: callText('Read', { path: 'a.txt' }) },
  { cue: '@apple@', reply: 'It holds an apple.' },
];
const tools = [{ name: 'Read', input_schema: { type: 'object', properties: { path: { type: 'string' } } } }];

test.each([
  { plugin: 'openai-chat', preset: 'llama.cpp' },
  { plugin: 'openai-responses', apiKey: 'unused' },
  { plugin: 'anthropic', apiKey: 'unused' },
])('with %j, a template that refuses in unknown words completes a tool loop', async (provider) => {
  const url = await llamaServer({ rules, window: 4096, template: CRYPTIC_JINJA });
  const gateway = await turnout({
    providers: { local: { baseUrl: `${url}/v1`, ...provider } },
    routes: [{ model: MODEL, provider: 'local' }],
    passthrough: false,
    log: 'silent',
  });
  afterTest(() => gateway.close());
  const events = recorder();
  const { sdk } = await serve(events, gateway);
  const messages = [{ role: 'user', content: '@read@' }];
  const reply = () => sdk.messages.stream(ask({ model: MODEL, tools, messages })).finalMessage();

  const { content } = await reply();
  expect(content).toMatchObject([{ name: 'Read', input: { path: 'a.txt' } }]);
  const result = { type: 'tool_result', tool_use_id: content[0].id, content: '@apple@' };
  messages.push(
    { role: 'assistant', content },
    { role: 'user', content: [result, { type: 'text', text: 'Well?' }] },
  );
  for (const turns of [2, 3]) {
    expect((await reply()).content).toMatchObject([{ text: 'It holds an apple.' }]);
    // Each of the first two turns meets a new refusal, and the third meets none.
    expect((await events.of('remedy', turns)).map(({ remedy }) => remedy)).toEqual(['trial', 'trial']);
  }
});
