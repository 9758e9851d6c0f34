import assert from 'node:assert/strict';
import { once } from 'node:events';
import express from 'express';

const name = process.argv[2];
const [factory, effect] = {
  'attribution-stripper': ['attributionStripper', /"system":"Be kind."/],
  'count-tokens': ['countTokens', /^{"input_tokens":\d+}$/],
  'effort-mapper': ['effortMapper', /"effort":"medium"/],
  'overflow-rewriter': ['overflowRewriter', /prompt is too long: 9000 tokens > 8000 maximum/],
}[name];
const piece = (await import(`@turnout/${name}`))[factory]();
const refusal = { error: { message: 'prompt token count of 9000 exceeds the limit of 8000' } };
const server = express()
  .use(piece, (req, res) => res.status(400).json(req.body ?? refusal))
  .listen(0, '127.0.0.1');
await once(server, 'listening');

const system = 'x-anthropic-billing-header: cc_version=1;\nBe kind.';
const body = JSON.stringify({
  model: 'm',
  max_tokens: 9,
  system,
  messages: [{ role: 'user', content: 'Hi' }],
});
const path = name === 'count-tokens' ? '/v1/messages/count_tokens' : '/v1/messages';
const reply = await fetch(`http://127.0.0.1:${server.address().port}${path}`, { method: 'POST', body });
assert.match(await reply.text(), effect);
server.closeAllConnections();
server.close();
