// A host of the built inspector, to run as a child process. It sends its URL to its parent.
// Its provider has a simulated prefix cache, and the header `x-idle-seconds` moves its clock on.
import express from 'express';
import { gateway, requireToken } from '../../core/dist/index.js';
import { contextEditor } from '../../context-editor/dist/index.js';
import { countTokens } from '../../count-tokens/dist/index.js';
import { inspector } from '../../inspector/dist/index.js';
import { prefixCache } from '../../inspector/src/prompt/test-kit.ts';

const realNow = Date.now;
let offset = 0;
Date.now = () => realNow() + offset;

const usageOf = prefixCache();
const provider = {
  name: 'simulator',
  async *stream(request) {
    const usage = usageOf(request);
    offset += 700 + Math.round(usage.cache_creation_input_tokens / 30);
    yield { type: 'text', text: 'Done.' };
    yield { type: 'finish', reason: 'end_turn', usage: { ...usage, output_tokens: 420 } };
  },
};
const inspect = inspector({ prices: { 'claude-*': { input: 3, output: 15 } } });
const routes = ['claude-*', '*'].map((model) => ({ model, provider, contextWindow: 200_000 }));

const server = express()
  .use(requireToken('token'), (req, _res, next) => {
    offset += Number(req.headers['x-idle-seconds'] ?? 0) * 1000;
    next();
  })
  .use(inspect, gateway({ routes, use: [contextEditor(), countTokens()] }))
  .use('/deep/inspector', inspect.router)
  .listen(0, '127.0.0.1', () => process.send(`http://127.0.0.1:${server.address().port}`));
process.once('disconnect', () => process.exit());
