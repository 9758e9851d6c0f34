import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { expect, test } from '@jest/globals';
import { gateway } from '@turnout/core';
import { passthrough } from '@turnout/passthrough';
import { aiSdk } from '@turnout/provider-ai-sdk';
import { openaiChat, openaiResponses } from '@turnout/provider-openai';
import { mockUpstream } from '@turnout/testing';
import { afterTest, quiet, serve } from './kit.ts';

const [GPT, CHAT, GEMINI, CLAUDE] = ['gpt-5.5', 'deepseek-chat', 'gemini-3-pro', 'claude-opus-5'];
const MODELS = [GPT, CHAT, GEMINI, CLAUDE];
/** Each model follows each of the others once. */
const ORDER = [0, 1, 2, 3, 0, 2, 1, 3, 2, 0, 3, 1, 0].map((index) => MODELS[index]);
const tools = [{ name: 'Read', input_schema: { type: 'object', properties: { path: { type: 'string' } } } }];
const apiKey = 'test-key';

async function start() {
  const mocks = {};
  for (const model of MODELS) afterTest((mocks[model] = await mockUpstream()).close);
  const google = createGoogleGenerativeAI({ baseURL: `${mocks[GEMINI].url}/v1beta`, apiKey });
  const routes = [
    { model: GPT, provider: openaiResponses({ baseUrl: mocks[GPT].url, apiKey }) },
    { model: CHAT, provider: openaiChat({ preset: 'deepseek', baseUrl: mocks[CHAT].url, apiKey }) },
    { model: GEMINI, provider: aiSdk(google) },
  ];
  const { sdk } = await serve(gateway({ routes, log: quiet }), passthrough({ baseUrl: mocks[CLAUDE].url }));
  return { mocks, sdk };
}

test.each([
  ['inside a tool loop, streaming', true, true],
  ['between turns, not streaming', false, false],
])('a conversation moves between four protocols %s', async (_, inLoop, streams) => {
  const { mocks, sdk } = await start();
  const messages = [{ role: 'user', content: 'Read the files.' }];
  /** What each turn left that only its own upstream may see again. */
  const marks = [];

  for (const [turn, model] of ORDER.entries()) {
    const mock = mocks[model];
    const thinking = `Thought ${turn}.`;
    // An id that one Chat host really issues, again on every turn, and that Claude would refuse.
    const id = model === CHAT ? 'functions.Read:0' : undefined;
    mock.reply({
      thinking,
      text: `Said ${turn}.`,
      toolCalls: inLoop ? [{ id, name: 'Read', input: { path: 'a' } }] : [],
    });

    const request = { model, max_tokens: 4096, thinking: { type: 'adaptive' }, tools, messages };
    const reply = await (streams
      ? sdk.messages.stream(request).finalMessage()
      : sdk.messages.create(request));
    expect(reply.stop_reason).toBe(inLoop ? 'tool_use' : 'end_turn');

    const { text, signature } = mock.requests.at(-1);
    expect(text).not.toContain('turnout.');
    for (const [earlier, mark] of marks.entries()) {
      const own = mark.model === model;
      expect(text).toContain(`Said ${earlier}.`);
      expect(text).toContain(`Next ${earlier}.`);
      expect({ turn, earlier, seen: text.includes(mark.proof) }).toEqual({ turn, earlier, seen: own });
      if (!own) expect(text).not.toContain(mark.thinking);
    }

    // Chat has no signatures: the text of the reasoning is what goes back.
    marks.push({ model, thinking, proof: signature ?? thinking });
    const call = reply.content.find((block) => block.type === 'tool_use');
    const next = `Next ${turn}.`;
    messages.push(
      { role: 'assistant', content: reply.content },
      { role: 'user', content: call ? [{ type: 'tool_result', tool_use_id: call.id, content: next }] : next },
    );
  }

  // A retry without reasoning would hide a refusal from the client.
  const sent = Object.values(mocks).flatMap((mock) => mock.requests);
  expect(sent.map(({ refused }) => refused)).toEqual(ORDER.map(() => undefined));
});
