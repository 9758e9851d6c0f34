// Stand-ins for Bedrock, Vertex and Foundry. Each checks a request as its cloud does, and hands it to one mock of
// Anthropic, so that the signatures of thinking are valid across them, as Claude's are.
import { createHmac, hash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { listen, parseEvents } from './kit.ts';

export const CLOUD_KEY = 'made-up-cloud-key';
export const AWS_KEYS = {
  AWS_ACCESS_KEY_ID: 'AKIDMADEUP',
  AWS_SECRET_ACCESS_KEY: 'made-up-secret',
  AWS_SESSION_TOKEN: 'made-up-session-token',
};

const escaped = (text) =>
  encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

/** The `region/service` of a request whose SigV4 signature verifies, worked out with no library of AWS. */
export function verifiedScope({ url, headers, bytes }, secret = AWS_KEYS.AWS_SECRET_ACCESS_KEY) {
  const parts = /^AWS4-HMAC-SHA256 Credential=\w+\/(\S+), SignedHeaders=(\S+), Signature=(\w+)$/;
  const [, scope, names, signature] = parts.exec(headers.authorization ?? '') ?? [];
  const signed = names?.split(';') ?? [];
  const required = Object.keys(headers).filter((name) => /^(host|content-type|x-amz-.*)$/.test(name));
  if (!required.every((name) => signed.includes(name))) return undefined;
  const [path, query = ''] = url.split('?');
  const canonical = [
    'POST',
    path.split('/').map(escaped).join('/'),
    query,
    signed.map((name) => `${name}:${headers[name]}\n`).join(''),
    names,
    hash('sha256', bytes),
  ].join('\n');
  const text = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, hash('sha256', canonical)].join('\n');
  const mac = (key, data) => createHmac('sha256', key).update(data).digest();
  const expected = [...scope.split('/'), text].reduce(mac, `AWS4${secret}`).toString('hex');
  return expected === signature ? scope.split('/').slice(1, 3).join('/') : undefined;
}

/** One frame of an AWS event stream. */
export function frame(headers, payload) {
  const fields = Buffer.concat(
    Object.entries(headers).map(([name, value]) =>
      Buffer.from([name.length, ...Buffer.from(name), 7, 0, value.length, ...Buffer.from(value)]),
    ),
  );
  const bytes = Buffer.concat([
    Buffer.alloc(12),
    fields,
    Buffer.from(JSON.stringify(payload)),
    Buffer.alloc(4),
  ]);
  bytes.writeUInt32BE(bytes.length, 0);
  bytes.writeUInt32BE(fields.length, 4);
  bytes.writeUInt32BE(crc32(bytes.subarray(0, 8)), 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
  return bytes;
}

export const chunkFrame = (event) =>
  frame(
    { ':event-type': 'chunk', ':content-type': 'application/json', ':message-type': 'event' },
    { bytes: Buffer.from(JSON.stringify(event)).toString('base64'), p: 'padding' },
  );
export const exceptionFrame = (type, message) =>
  frame({ ':exception-type': type, ':message-type': 'exception' }, { message });
export const EVENT_STREAM = { 'content-type': 'application/vnd.amazon.eventstream' };

/** What the cloud that has this path makes of a request. */
function endpointOf({ url, headers, body }) {
  const { anthropic_version: version, anthropic_beta: betas = [], ...rest } = body;
  const invoked = /^\/model\/([^/]+)\/invoke-with-response-stream/.exec(url)?.[1];
  if (invoked) {
    const isSound = version && !('model' in body) && !('stream' in body);
    return {
      isSound,
      betas,
      framed: true,
      body: { ...rest, model: decodeURIComponent(invoked), stream: true },
    };
  }
  const asked = headers['anthropic-beta']?.split(',') ?? [];
  const predicted =
    /^\/v1\/projects\/[^/]+\/locations\/[^/]+\/publishers\/anthropic\/models\/(.+):\w*[rR]awPredict$/.exec(
      url,
    )?.[1];
  if (predicted) {
    const counting = predicted === 'count-tokens';
    const isSound = version && counting === 'model' in body;
    return { isSound, betas: asked, counting, body: { model: predicted, ...rest } };
  }
  const isSound = url.startsWith('/anthropic/v1/messages') && headers['anthropic-version'] && !version;
  return { isSound, betas: asked, counting: url.includes('count_tokens'), body };
}

/**
 * A cloud in front of `claude`, a `mockUpstream`. It takes `CLOUD_KEY`, or a signature by `AWS_KEYS`.
 * `cloud.refuse(request)` may give `{ status, headers, body }` as the answer.
 */
export async function mockCloud(claude, refuse = (_request) => undefined) {
  const cloud = { url: '', requests: [], refuse };
  cloud.url = await listen(async (req, res) => {
    const { url, headers } = req;
    const bytes = await buffer(req);
    const request = { url, headers, bytes, body: JSON.parse(bytes), betas: [] };
    const { isSound, betas, framed, counting, body } = endpointOf(request);
    cloud.requests.push(Object.assign(request, { betas }));
    const keys = [headers['x-api-key'], headers.authorization].filter(Boolean);
    const isKnown = keys.length === 1 && (keys[0].includes(CLOUD_KEY) || verifiedScope(request));
    const refusal =
      cloud.refuse(request) ||
      (!isKnown && { status: 403, body: { message: 'Not a known credential.' } }) ||
      (!isSound && { status: 400, body: { message: 'Malformed input request.' } });
    if (refusal) {
      res.writeHead(refusal.status ?? 200, refusal.headers ?? { 'content-type': 'application/json' });
      return res.end(Buffer.isBuffer(refusal.body) ? refusal.body : JSON.stringify(refusal.body));
    }
    const path = counting ? '/v1/messages/count_tokens' : '/v1/messages';
    const reply = await fetch(claude.url + path, { method: 'POST', body: JSON.stringify(body) });
    const text = await reply.text();
    if (!framed || !reply.ok) {
      return res.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') }).end(text);
    }
    const events = parseEvents(text).filter(({ type }) => type !== 'ping');
    return res.writeHead(200, EVENT_STREAM).end(Buffer.concat(events.map(chunkFrame)));
  });
  return cloud;
}

/** The options of each way to a cloud, but for its address and its credential. */
export const CLOUDS = {
  bedrock: { preset: 'bedrock', region: 'us-east-1' },
  invoke: { preset: 'bedrock', region: 'us-east-1', api: 'invoke' },
  mantle: { preset: 'bedrock', region: 'us-east-1', api: 'mantle' },
  vertex: { preset: 'vertex', region: 'global', project: 'my-project' },
  foundry: { preset: 'foundry', resource: 'my-resource' },
};

export const THROTTLED = {
  status: 429,
  body: { message: 'Too many tokens, please wait before trying again.' },
};
