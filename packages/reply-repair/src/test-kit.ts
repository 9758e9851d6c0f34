import { expect } from '@jest/globals';
import { gateway, observe } from '@turnout/core';
import { ask, quiet, scripted, serve } from '../../tests/kit.ts';
import { readStream } from '../../tests/wire.ts';
import { replyRepair } from './index.ts';

const properties = {
  path: { type: 'string' },
  limit: { type: 'integer' },
  all: { type: 'boolean' },
  note: { type: ['string', 'null'] },
  mode: { $ref: '#/$defs/mode' },
  either: { anyOf: [{ type: 'object' }, { type: 'null' }] },
  loop: { $ref: '#/properties/loop' },
};
const input_schema = { type: 'object', properties, required: ['path'], $defs: { mode: { enum: ['a'] } } };
export const tools = ['Read', 'Edit', 'EDIT'].map((name) => ({ name, input_schema }));
export const text = (value) => ({ type: 'text', text: value });
export const call = (json, name = 'Read', id = 'a') => ({ type: 'tool_call', id, name, arguments: json });
export const finish = (reason = 'end_turn') => ({ type: 'finish', reason });
export const user = (content) => ({ role: 'user', content });
export const assistant = (content) => ({ role: 'assistant', content });

function inCharacters(part) {
  const field = { text: 'text', tool_call: 'arguments' }[part.type];
  return part[field] ? part[field].split('').map((char) => ({ ...part, [field]: char })) : part;
}

export async function start(options = {}, defaults = {}, before = []) {
  const state = { parts: [], repairs: [] };
  const provider = scripted(() => state.parts, { defaults });
  const listening = (req, _res, next) => {
    observe(req, (event) => event.type === 'repair' && state.repairs.push(event.repair));
    next();
  };
  const routes = [{ model: '*', provider }];
  const { post } = await serve(
    listening,
    gateway({ routes, use: [...before, replyRepair(options)], log: quiet }),
  );
  async function once(parts, fields) {
    Object.assign(state, { parts, repairs: [] });
    const { events, json } = await post(ask({ tools, stream: true, ...fields }));
    const { content = [], stop, error } = events ? readStream(events) : json;
    const sent = events?.map(({ delta }) => delta?.partial_json ?? '').join('');
    const calls = content.flatMap((block) => (block.type === 'tool_use' ? [[block.name, block.input]] : []));
    const said = content.map((block) => block.text ?? '').join('');
    const thoughts = content.filter((block) => block.type === 'thinking');
    return { calls, said, thoughts, sent, stop, error, repairs: state.repairs };
  }
  /** The reply, once it is known to be the same whether the parts come whole or a character at a time. */
  async function reply(parts, fields = {}) {
    const all = parts.at(-1).type === 'finish' ? parts : [...parts, finish()];
    const whole = await once(all, fields);
    expect(await once(all.flatMap(inCharacters), fields)).toEqual(whole);
    return whole;
  }
  return { reply, provider };
}
export const reply = async (parts, fields?) => (await start()).reply(parts, fields);
