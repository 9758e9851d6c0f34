import { ask, inSession, listen, quiet, recorder, serve } from '../../../tests/kit.ts';
import { defineProvider, gateway, identify } from '../index.ts';
import { commonRemedies, factsFrom, remedies, upstreamClient } from '../kit.ts';
import { CONTENT_ROWS } from './table/content.ts';
import { OVERFLOW_ROWS } from './table/overflow.ts';
import { REQUEST_ROWS } from './table/request.ts';
import { SERVICE_ROWS } from './table/service.ts';

export const ROWS = [...SERVICE_ROWS, ...OVERFLOW_ROWS, ...REQUEST_ROWS, ...CONTENT_ROWS];

/**
 * A gateway with a user's plugin, before a host that gets the request as it is, with the client's betas in `betas`.
 * The host refuses it when `rule` has words for it.
 */
export async function rig(rule, { route = {}, options = {}, own = [], facts = {}, use = [] } = {}) {
  const seen = [];
  const url = await listen(async (req, res) => {
    const body = JSON.parse(Buffer.concat(await req.toArray()).toString());
    seen.push(body);
    const [message, status = 400] = [rule(body)].flat();
    res.writeHead(message ? status : 200).end(JSON.stringify(message ? { error: { message } } : {}));
  });
  const upstream = upstreamClient(options, { url });
  const cures = remedies([...own, ...commonRemedies], options.body);
  const provider = defineProvider({
    name: 'plain',
    ...factsFrom(options, facts),
    stream: (request, context) =>
      cures.run({ request, context, settings: undefined }, async function* (draft) {
        await upstream.json(
          { ...draft.request, betas: draft.context.headers['anthropic-beta'] },
          draft.context,
        );
        yield { type: 'text', text: 'ok' };
        yield { type: 'finish', reason: 'end_turn' };
      }),
  });
  const warnings = [];
  const routes = [
    { model: 'stated', provider, upstreamModel: 'test', ...route },
    { model: '*', provider },
  ];
  const events = recorder();
  const client = await serve(
    identify((req) => ({ id: req.get('x-caller') })),
    events,
    gateway({ routes, use, log: { ...quiet, warn: (line) => warnings.push(line) } }),
  );
  async function turn(fields, { caller = 'ann', session = 'first', headers = {} } = {}) {
    seen.length = 0;
    const { status, json } = await client.post(
      ask(fields),
      inSession(session, { 'x-caller': caller, ...headers }),
    );
    return { status, calls: seen.length, sent: seen.at(-1), error: json.error?.message };
  }
  const settings = () => cures.learnt().map(({ setting }) => setting);
  return { turn, seen, events, warnings, settings, learnt: cures.learnt };
}

export const image = (data = 'AAAA') => ({
  type: 'image',
  source: { type: 'base64', media_type: 'image/png', data },
});
export const pdf = (data = 'UERG') => ({
  type: 'document',
  source: { type: 'base64', media_type: 'application/pdf', data },
});
export const showing = (...content) => ({ messages: [{ role: 'user', content }] });
export const filesOf = (body) =>
  Array.from(JSON.stringify(body).matchAll(/"data":"(\w+)"/g), ([, data]) => data);
export const effort = (level) => ({ output_config: { effort: level } });
