import { type IncomingMessage, request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { createInterface } from 'node:readline';
import type { CapturedTurn } from '@turnout/capture';
import { REDACTED } from '@turnout/core/internal';
import { lenient } from '@turnout/core/kit';
import { isRunning } from '../cli/ask-gateway.ts';
import { requiredTokenOf } from '../cli/client-token.ts';
import { type Flags, remoteUrlOf, settingsOf, urlOf } from '../cli/settings.ts';
import type { TurnoutConfig } from '../config/types.ts';
import { printable } from '../preset/printable.ts';
import { findCapture } from './find.ts';
import { inert } from './terminal.ts';

interface ReplayFlags extends Flags {
  model?: string;
  header?: string[];
  dir?: string;
  url?: string;
}

type HeaderMap = Record<string, string>;

/** A capture may come from someone else, and must not be able to name another endpoint. */
const TURN_PATH = /^\/v1\/(messages(\/count_tokens)?|responses|chat\/completions)$/;
/** These describe the first request's connection and bytes. */
const FRAMING =
  /^(host|connection|keep-alive|accept-encoding|transfer-encoding|content-.*|sec-fetch-.*|traceparent|origin|x-forwarded-.*|x-real-ip)$/;

function pathOf({ request: { url } }: CapturedTurn): string {
  const [given = '', query = ''] = url.split('?');
  const path = given.toLowerCase().replace(/\/+/g, '/').replace(/\/$/, '');
  if (!TURN_PATH.test(path)) throw new Error(`${printable(given)} is no path of a turn.`);
  const kept = query.split('&').filter((pair) => pair && !pair.includes(REDACTED));
  return kept.length > 0 ? `${path}?${kept.join('&')}` : path;
}

function bodyOf({ request: { body } }: CapturedTurn, model: string | undefined): string {
  if (body.text === undefined) {
    throw new Error(
      "The client's request was not kept, since it was not JSON or was too large for capture.maxFileBytes.",
    );
  }
  return model === undefined
    ? body.text
    : JSON.stringify({ ...lenient.record(lenient.json(body.text)), model });
}

function headersOf({ request }: CapturedTurn, added: readonly string[]): HeaderMap {
  const kept = Object.entries(request.headers).filter(
    ([name, value]) => value !== REDACTED && !FRAMING.test(name),
  );
  const given = added.map((line) => {
    const [, name, value = ''] = /^([\w-]+):(.*)$/.exec(line) ?? [];
    if (!name) throw new Error('--header: expected "name: value".');
    return [name.toLowerCase(), value.trim()];
  });
  return { 'content-type': 'application/json', ...(Object.fromEntries([...kept, ...given]) as HeaderMap) };
}

/** A rule may keep a caller's prompts, or those with some header, on one provider. A replay must not slip past it. */
function checkRules(
  { routes = [] }: TurnoutConfig,
  turn: CapturedTurn,
  headers: HeaderMap,
  caller?: string,
): void {
  for (const [index, { when }] of routes.entries()) {
    if (typeof when !== 'object') continue;
    const risk = `so the replay could go to another provider than routes.${index} chose`;
    const names = Object.keys(when.header ?? {}).map((name) => name.toLowerCase());
    const lost = names.find((name) => name in turn.request.headers && !(name in headers));
    if (lost) {
      throw new Error(
        `The value of ${lost} was not kept, ${risk}. Give it with --header, or choose a --model.`,
      );
    }
    const isListed = (id?: string): boolean => id !== undefined && [when.caller].flat().includes(id);
    if (isListed(turn.caller) !== isListed(caller)) {
      throw new Error(
        `The turn was another caller's, ${risk}. Set their token in TURNOUT_TOKEN, or choose a --model.`,
      );
    }
  }
}

/** Not `fetch`, which gives up on a model that thinks for five minutes. */
function post(url: string, path: string, headers: HeaderMap, body: string): Promise<IncomingMessage> {
  const request = url.startsWith('https:') ? httpsRequest : httpRequest;
  return new Promise((resolve, reject) => {
    request(url + path, { method: 'POST', headers }, resolve)
      .on('error', (error) => reject(new Error(`No gateway answers at ${url}: ${error.message}`)))
      .end(body);
  });
}

/** Whether a line of a stream reports a failure, in any of the three protocols. */
function isFailure(line: string): boolean {
  if (line.startsWith('event: ')) return /^event: (error|response\.failed)$/.test(line);
  return line.startsWith('data: ') && Boolean(lenient.record(lenient.json(line.slice(6))).error);
}

/** Prints a reply as it comes, and says whether it is a success. */
async function print(reply: IncomingMessage): Promise<boolean> {
  const { statusCode = 0, headers } = reply;
  const facts = ['request-id', 'x-turnout-target', 'x-turnout-omitted'].filter((name) => headers[name]);
  console.error(
    [statusCode, ...facts.map((name) => `${name}=${printable(String(headers[name]))}`)].join(' '),
  );
  let isSuccess = statusCode < 300;
  try {
    for await (const line of createInterface({ input: reply, crlfDelay: Infinity })) {
      console.log(inert(line));
      if (isFailure(line)) isSuccess = false;
    }
  } catch {
    throw new Error('The reply broke off.');
  }
  return isSuccess;
}

/** Sends a captured request to the gateway again, as whoever runs the command. It ends with 1 if the turn fails. */
export async function replay(id: string, flags: ReplayFlags): Promise<void> {
  const settings = await settingsOf(flags);
  const { config, host, port } = settings;
  const { turn } = await findCapture(id, settings, flags.dir);
  const [path, body, headers] = [
    pathOf(turn),
    bodyOf(turn, flags.model),
    headersOf(turn, flags.header ?? []),
  ];
  const token = requiredTokenOf(config.auth);
  if (flags.model === undefined) checkRules(config, turn, headers, token && (token.caller?.id ?? 'operator'));

  const remote = remoteUrlOf(flags.url);
  const url = remote ?? urlOf(host, port);
  if (!remote && !(await isRunning(url))) {
    throw new Error(`No gateway answers at ${url}. Start one with turnout serve, or give --port or --url.`);
  }
  // The client's own key was not kept, and passthrough needs one.
  const key = /claude/i.test(flags.model ?? turn.model ?? '') && process.env.ANTHROPIC_API_KEY?.trim();
  const own = { ...(key && { 'x-api-key': key }), ...(token?.value && { 'x-turnout-token': token.value }) };
  if (body.includes(REDACTED)) {
    console.error(`Credentials were removed from this request, and it says ${REDACTED} for them.`);
  }
  if (!(await print(await post(url, path, { ...own, ...headers }, body)))) process.exitCode = 1;
}
