import { request as httpRequest } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { ask as askFor, listen } from '../../tests/kit.ts';

export const ask = (fields = {}) => askFor({ model: 'claude-x', ...fields });

/** A body that any parse and serialisation would change. */
export const ODD_BODY =
  '{ "model":"claude-x", "max_tokens":1, "big": 12345678901234567890, "new_field": {"2":1,"1":2},\n' +
  '"system":"x-anthropic-billing-header: cc_version=1;", "messages":[{"role":"user","content":"h\\u00e9 é"}] }';

/** A stand-in for Anthropic that records what it gets. */
export async function anthropic(
  respond = (res) => res.setHeader('content-type', 'application/json').end('{"ok": 1}'),
) {
  const seen = [];
  const baseUrl = await listen(async (req, res) => {
    const entry = { url: req.url, method: req.method, headers: req.headers, port: req.socket.remotePort };
    res.on('close', () => (entry.closed = true));
    seen.push(Object.assign(entry, { text: (await buffer(req)).toString() }));
    respond(res, entry);
  });
  return { baseUrl, seen };
}

/** Sends a request whose path and headers nothing tidies, and gives the reply's stream. */
export function raw(url, { path = '/v1/messages', headers, body = ODD_BODY } = {}) {
  return new Promise((resolve, reject) => {
    const req = httpRequest(url, {
      method: 'POST',
      path,
      headers: { 'content-type': 'application/json', ...headers },
    });
    req.on('response', resolve).on('error', reject).end(body);
  });
}

export const sse = (...events) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');

export const json =
  (status, value, headers = {}) =>
  (res) =>
    res.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));

export const refusal = (status, headers) =>
  json(status, { type: 'error', error: { type: 'some_error', message: 'From Anthropic.' } }, headers);

/** A whole stream of Claude's that says `text`. */
export const answer = (text, usage = { input_tokens: 9 }) =>
  sse(
    { type: 'message_start', message: { id: 'msg_theirs', model: 'claude-b', content: [], usage } },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    ...[text]
      .flat()
      .map((text) => ({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } })),
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 2 } },
    { type: 'message_stop' },
  );

export const streaming = (bytes) => (res) =>
  res.writeHead(200, { 'content-type': 'text/event-stream' }).end(bytes);
