// A host of the built inspector, to run as a child process. It sends its URL to its parent.
// Its providers have a simulated prefix cache, and the header `x-idle-seconds` moves its clock on.
// Its argument is JSON: `port`, `daysAgo` to set its clock back, `team` for callers and a ledger,
// the ledger's `file`, `only` for the one route to keep, the last `reload`, a `captures` folder, and inspector `options`.
import express from 'express';
import { GatewayError, gateway, requireToken } from '../../core/dist/index.js';
import { capture } from '../../capture/dist/index.js';
import { contextEditor } from '../../context-editor/dist/index.js';
import { countTokens } from '../../count-tokens/dist/index.js';
import { inspector } from '../../inspector/dist/index.js';
import { prefixCache } from '../../inspector/src/prompt/test-kit.ts';
import { ledger } from '../../ledger/dist/index.js';

const {
  port = 0,
  daysAgo = 0,
  team = false,
  file = ':memory:',
  only,
  reload,
  captures,
  options = {},
} = JSON.parse(process.argv[2]);
const realNow = Date.now;
let offset = -daysAgo * 86_400_000;
Date.now = () => realNow() + offset;

function simulator(usageOf, fields = {}) {
  return {
    name: 'simulator',
    ...fields,
    async *stream(request) {
      const usage = usageOf(request);
      offset += 700 + Math.round(usage.cache_creation_input_tokens / 30);
      yield { type: 'text', text: 'Done.' };
      yield { type: 'finish', reason: 'end_turn', usage: { ...usage, output_tokens: 420 } };
    },
  };
}
const failing = (status) => () => {
  throw new GatewayError(status, 'No.');
};
const at = (url, fields = {}) => ({ describe: () => ({ url, ...fields }) });

const claude = simulator(prefixCache());
const local = simulator(prefixCache({ explicit: false }), {
  ...at('http://127.0.0.1:8080/v1?key=SECRET', {
    learnt: [{ model: 'qwen3', remedy: 'image', setting: 'vision: false', scope: 'everyone', byTrial: true }],
  }),
  discover: async () => ({ contextWindow: 131_072 }),
});
const breaking = {
  name: 'simulator',
  async *stream() {
    yield { type: 'text', text: 'First' };
    throw new GatewayError(502, 'Gone.');
  },
};
const routes = [
  { model: 'qwen3', name: 'local', provider: local },
  { model: 'gpt-5.6-luna', name: 'old-key', provider: simulator(failing(401)) },
  { model: 'gpt-5.5', name: 'flaky', provider: breaking },
  {
    model: 'gpt-5.6-terra',
    name: 'busy',
    provider: simulator(failing(429)),
    fallbacks: [{ name: 'spare', provider: simulator(prefixCache({ explicit: false })) }],
  },
  {
    model: 'gpt-*',
    name: 'openai',
    provider: simulator(prefixCache({ explicit: false })),
    contextWindow: 400_000,
  },
  { model: '*', name: 'anthropic', provider: claude, contextWindow: 200_000 },
];
const CALLERS = [
  { id: 'ann', budget: { limit: 60, per: 'month' } },
  { id: 'bob', budget: { limit: 10, per: 'day' } },
  { id: 'Zoë' },
];

const mapped = gateway({
  routes: routes.filter(({ model }) => !only || model === only),
  use: [contextEditor(), countTokens()],
  cooldownMs: 3_600_000,
});
const bill = team ? ledger({ url: `sqlite:${file}` }) : undefined;
const inspect = inspector({ targets: mapped.targets, ledger: bill, lastReload: () => reload, ...options });
const verify = team
  ? (token) => CALLERS.find(({ id }) => id.replace('ë', 'e').toLowerCase() === token)
  : undefined;

const server = express()
  .use(requireToken({ token: 'token', verify }), (req, _res, next) => {
    offset += Number(req.headers['x-idle-seconds'] ?? 0) * 1000;
    next();
  })
  .use('/deep', inspect, bill ?? [], captures ? capture({ dir: captures }) : [], mapped)
  .use('/deep/inspector', inspect.router)
  .listen(port, '127.0.0.1', () => process.send(`http://127.0.0.1:${server.address().port}/deep`));
process.once('SIGTERM', () => void Promise.resolve(bill?.close()).then(() => process.exit()));
process.once('disconnect', () => process.exit());
