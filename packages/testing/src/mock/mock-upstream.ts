import type { IncomingMessage, ServerResponse } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { isRecord, lenient } from '@turnout/core/kit';
import { checkKinds } from '../check-kinds.ts';
import { listen } from '../listen.ts';
import { anthropic } from '../protocols/anthropic.ts';
import { chat } from '../protocols/chat.ts';
import { gemini } from '../protocols/gemini.ts';
import { type Protocol, Refusal } from '../protocols/protocol.ts';
import { responses } from '../protocols/responses.ts';
import { isRaw, jsonTokens, neutralWire, rawWire } from './answer.ts';
import { isPlayback, playing } from './playback.ts';
import { bodyWire, send, textOfWire, type Wire } from './send.ts';
import { Signer } from './signer.ts';
import type { MockOptions, MockReply, MockScript, MockUpstream, Playback, RecordedRequest } from './types.ts';

const PROTOCOLS = [responses, chat, anthropic, gemini];
const OPTIONS = {
  contextWindow: 'number',
  count: 'function',
  lookup: 'function',
  record: 'boolean',
  strict: 'boolean',
};
/** Where providers ask their hosts about models. */
const LOOKUP_PATH = /\/(models(\/.+)?|props|api\/(ps|tags|version))$/;

interface State extends MockOptions {
  requests: RecordedRequest[];
  signer: Signer;
  queue: MockReply[];
  script: Exclude<MockScript, readonly MockReply[]>;
}

async function accept(
  request: RecordedRequest,
  protocol: Protocol,
  counting: boolean,
  state: State,
): Promise<void> {
  const { body } = request;
  if (Object.keys(body).length === 0) throw new Refusal('The body is not a JSON object with fields.');
  if (state.strict !== false) protocol.check(request, state.signer);
  request.tokens = await (state.count?.(request) ??
    jsonTokens(protocol.prompt.flatMap((key) => body[key] ?? [])));
  const { contextWindow = Infinity } = state;
  if (!counting && request.tokens > contextWindow) throw protocol.overflow(request.tokens, contextWindow);
}

async function answer(request: RecordedRequest, state: State): Promise<[Wire, MockReply]> {
  const [pathname = ''] = request.path.split('?');
  const protocol = PROTOCOLS.find(({ path }) => request.method === 'POST' && path.test(pathname));
  const counting = pathname.endsWith('/count_tokens');
  request.protocol = protocol?.name ?? 'other';
  try {
    if (protocol) await accept(request, protocol, counting, state);
    // Only a raw reply can answer a count or an unknown path, so a neutral one stays in the queue.
    const reply = state.queue[0] ?? (await state.script(request));
    const rawOnly = counting || !protocol;
    if (reply === state.queue[0] && (isRaw(reply) || !rawOnly)) state.queue.shift();
    if (isRaw(reply)) {
      const wire = rawWire(reply);
      state.signer.adopt(textOfWire(wire));
      return [wire, reply];
    }
    if (!protocol) throw new Refusal(`The mock has no ${request.method} ${pathname}.`, undefined, 404);
    if (counting) return [bodyWire({ input_tokens: request.tokens }), {}];
    return [neutralWire(reply, protocol, request, state.signer), reply];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    request.refused = error.message;
    return [bodyWire((protocol ?? chat).errorBody(error)), { status: error.status }];
  }
}

/** A client of Anthropic's Models API also asks for `/v1/models`, but it names the API's version. */
function isLookup({ method, path, headers }: RecordedRequest): boolean {
  const [pathname = ''] = path.split('?');
  if (method === 'POST') return pathname.endsWith('/api/show');
  return method === 'GET' && LOOKUP_PATH.test(pathname) && !headers['anthropic-version'];
}

async function serve(req: IncomingMessage, res: ServerResponse, state: State): Promise<void> {
  const text = await readText(req);
  const body = lenient.json(text);
  const request: RecordedRequest = {
    protocol: 'other',
    method: req.method ?? '',
    path: req.url ?? '',
    headers: req.headers,
    body: isRecord(body) ? body : {},
    text,
    tokens: 0,
    closedEarly: false,
  };
  if (isLookup(request)) {
    const reply = (await state.lookup?.(request)) ?? { status: 404, body: {} };
    return send(res, rawWire(reply), reply, () => {});
  }
  const noteClose = (): void => {
    request.closedEarly = !res.writableEnded;
  };
  res.once('close', noteClose);
  if (state.record !== false) state.requests.push(request);
  const [wire, reply] = await answer(request, state);
  await send(res, wire, reply, () => res.off('close', noteClose));
}

/**
 * Starts a scripted model server on 127.0.0.1. It speaks Responses, Chat Completions, Anthropic Messages and
 * Gemini by path, and refuses what those APIs refuse.
 *
 * @example
 * const mock = await mockUpstream([{ toolCalls: [{ name: 'Read', input: { path: 'a' } }] }, { text: 'Done' }]);
 * const provider = openaiResponses({ baseUrl: mock.url, apiKey: 'test' });
 */
export async function mockUpstream(
  script: MockScript | Playback = [],
  options: MockOptions = {},
): Promise<MockUpstream> {
  checkKinds('mockUpstream', options, OPTIONS);
  // The captured host has judged the request already, and the mock knows none of its signatures.
  if (isPlayback(script)) return mockUpstream(playing(script), { strict: false, ...options });
  if (typeof script !== 'function' && !Array.isArray(script)) {
    throw new TypeError('mockUpstream: the script must be a list of replies or a function, or { capture }');
  }
  const state: State = {
    ...options,
    requests: [],
    signer: new Signer(),
    queue: typeof script === 'function' ? [] : [...script],
    script: typeof script === 'function' ? script : () => ({ text: 'OK' }),
  };
  const server = await listen((req, res) => {
    serve(req, res, state).catch((error: unknown) => {
      if (res.headersSent) return void res.destroy();
      res.writeHead(500, { 'content-type': 'application/json' });
      res.end(JSON.stringify({ error: { message: `The mock's script failed: ${lenient.message(error)}` } }));
    });
  });
  return { ...server, requests: state.requests, reply: (...replies) => void state.queue.push(...replies) };
}
