import assert from 'node:assert/strict';
import { type Agent, type IncomingMessage, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { readStream } from '../../packages/tests/wire.ts';
import { type Outcome, readCompletion, readResponse } from './openai-clients.ts';
import { ASKED_CAP, isRelayed, type Plan, SPARED, UNFINISHED, wordsOf } from './plan.ts';

const KNOWN_DELTA = /^(text|citations|thinking|signature|input_json)_delta$/;
const headers = { authorization: 'Bearer sk-ant-mock' };

/** The path and the body of a plan's request. */
function requestOf(plan: Plan): [string, object] {
  // Each request has a model of its own, so that each meets the remedy, and every table fills to its bound.
  const common = { model: `${plan.route}-${plan.id}`, stream: plan.stream };
  const messages = [{ role: 'user', content: `plan:${btoa(JSON.stringify(plan))}` }];
  const [name, type] = ['Read', 'function'];
  if (plan.client === 'responses') {
    return [
      'responses',
      { ...common, max_output_tokens: ASKED_CAP, input: messages, tools: [{ type, name }] },
    ];
  }
  const tool =
    plan.client === 'chat' ? { type, function: { name } } : { name, input_schema: { type: 'object' } };
  const body = { ...common, max_tokens: ASKED_CAP, messages, tools: [tool] };
  return [plan.client === 'chat' ? 'chat/completions' : 'messages', body];
}

async function fetchText(url: string, agent: Agent, plan: Plan): Promise<[IncomingMessage, string]> {
  const [path, sent] = requestOf(plan);
  const leaving = new AbortController();
  const timer = plan.manner === 'leaves' ? setTimeout(() => leaving.abort(), plan.at / 2) : undefined;
  try {
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      request(`${url}/v1/${path}`, { method: 'POST', agent, headers, signal: leaving.signal }, resolve)
        .on('error', reject)
        .end(JSON.stringify(sent));
    });
    let body = '';
    for await (const chunk of reply.setEncoding('utf8')) {
      body += chunk as string;
      if (plan.manner === 'slow') await sleep(20);
    }
    return [reply, body];
  } finally {
    clearTimeout(timer);
  }
}

function outcomeOf(reply: IncomingMessage, body: string, { client, route, fault }: Plan): Outcome {
  const isStream = reply.headers['content-type']?.includes('event-stream') === true;
  if (client === 'responses') return readResponse(body, isStream);
  if (client === 'chat') return readCompletion(body, isStream);
  if (!isStream) return JSON.parse(body) as Outcome;
  const mayBeUnknown = route === 'anthropic' && fault.startsWith('mutated');
  const lines = body.split('\n').filter((line) => line.startsWith('data: '));
  const events = lines.map((line) => JSON.parse(line.slice(6)) as { delta?: { type?: string } });
  // A mutation can give a delta an unknown type. A Messages host's such deltas are handed on, and clients skip them.
  const known = events.filter(({ delta }) => !mayBeUnknown || !delta?.type || KNOWN_DELTA.test(delta.type));
  return readStream(known) as Outcome;
}

/** Throws unless a message is the whole of what the model said, with its slip mended. */
function checkMessage(content: NonNullable<Outcome['content']>, plan: Plan): void {
  const words = content.flatMap(({ text }) => text?.match(/\S+/g) ?? []);
  const expected = wordsOf(plan).map((word) => word.trim());
  if (plan.fault === 'misordered') return assert.deepEqual(words.sort(), expected.sort());
  assert.deepEqual(words, expected);
  const mended = { none: [], 'think tags': ['thinking'], 'call as text': ['tool_use'] }[plan.slip];
  assert.deepEqual(
    content.map(({ type }) => type).filter((type) => type !== 'text'),
    mended,
  );
}

/** Makes one request, throws unless it ends as it should, and returns the kind of ending. */
export async function play(url: string, agent: Agent, plan: Plan): Promise<string> {
  const { fault, route, manner } = plan;
  const answer = await fetchText(url, agent, plan).catch((error: unknown) => {
    // Passthrough hands on a broken connection as what it is.
    if (manner === 'leaves' || (isRelayed(plan) && ['reset', 'stall'].includes(fault))) return undefined;
    throw error;
  });
  if (!answer) return manner === 'leaves' ? 'client left' : 'relayed';
  const hasSpare = SPARED.some((name) => name === route);
  const mustSucceed = fault === 'none' || (hasSpare && fault === 'status' && plan.at % 5 >= 2);
  if (isRelayed(plan) && !mustSucceed) {
    const isFalse = UNFINISHED.some((name) => name === fault) && answer[1].includes('end_turn');
    // Only the healthy fallback can have said the last word.
    assert.ok(!isFalse || answer[1].includes(`${plan.id}.11`), 'a false end_turn');
    return 'relayed';
  }

  const { content = [], error } = outcomeOf(...answer, plan);
  if (error) {
    assert.ok(error.type && error.message, 'an error has a type and a message');
    assert.ok(!mustSucceed, error.message);
    assert.doesNotMatch(error.message, /" failed:|A middleware/, 'a translator threw');
    return 'error';
  }
  // A mutation may change a word and leave the stream well formed, which no gateway can tell.
  if (fault === 'mutated') return 'mutated message';
  assert.ok(hasSpare || ['none', 'misordered', 'odd'].includes(fault), 'a false end_turn');
  checkMessage(content, plan);
  return 'message';
}
