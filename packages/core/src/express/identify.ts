import type { Request, RequestHandler } from 'express';
import * as v from 'valibot';
import { within } from '../helpers/within.ts';
import { checkOptions, millisecondsSchema, modelPatternSchema, optionsSchema } from '../options/options.ts';
import type { Caller } from '../spec/caller.ts';
import { GatewayError } from '../spec/errors.ts';
import { isPromise } from '../spec/values.ts';
import { turnOf } from '../engine/turn.ts';

/** A caller, or a falsy value for a request that is not authenticated. */
export type Verdict = Caller | undefined | null | false;

export const CREDENTIAL_HEADERS = ['x-api-key', 'authorization'];

/** How long `verify` and `identify` may take. */
export const lookupTimeoutSchema = v.optional(millisecondsSchema, 10_000);

const schema = optionsSchema({ timeoutMs: lookupTimeoutSchema });

// Other keys pass, so that an app may return its own record of a user.
const callerSchema = v.object({
  id: v.pipe(v.string(), v.nonEmpty(), v.maxLength(256)),
  models: v.optional(v.array(modelPatternSchema)),
  budget: v.optional(
    optionsSchema({ limit: v.pipe(v.number(), v.minValue(0)), per: v.picklist(['day', 'week', 'month']) }),
  ),
  admin: v.optional(v.boolean()),
});

/** Anthropic's keys and login tokens all begin so. */
export function isAnthropicCredential(value: unknown): boolean {
  return typeof value === 'string' && /^(bearer +)?sk-ant-/i.test(value);
}

export function removeHeaders(req: Request, names: readonly string[]): void {
  for (const name of names) delete req.headers[name];
  req.rawHeaders = req.rawHeaders.filter(
    (_, at, raw) => !names.includes(raw[at - (at % 2)]?.toLowerCase() ?? ''),
  );
}

/** Makes `caller` the one who is asking. A wrong one is refused, since it could escape its limits. */
export function setCaller(req: Request, caller: Caller, owner: string): void {
  const [issue] = v.safeParse(callerSchema, caller, { abortEarly: true }).issues ?? [];
  if (issue) {
    const path = v.getDotPath(issue);
    const fault = path ? `a caller whose ${path} is wrong` : 'something that is no caller';
    const message = `${owner} gave ${fault}. Return { id, models?, budget?, admin? }, or nothing.`;
    throw new GatewayError(500, message, { retryable: false });
  }
  turnOf(req).caller = caller;
}

/** The verdict of the app's own look-up, or a 504 when it takes too long. */
export async function inTime(
  verdict: Verdict | Promise<Verdict>,
  limitMs: number,
  owner: string,
): Promise<Verdict> {
  if (!isPromise(verdict)) return verdict;
  // A verdict may itself be `undefined`, so it is wrapped to tell it from a timeout.
  const answer = await within(
    limitMs,
    Promise.resolve(verdict).then((caller) => ({ caller })),
  );
  if (answer) return answer.caller;
  throw new GatewayError(
    504,
    `The gateway could not find out who you are: ${owner} gave no answer in ${limitMs} ms.`,
  );
}

/** A handler around a check that may be async. A `GatewayError` is the answer, and any other error is the app's. */
export function guard(name: string, check: (req: Request) => void | Promise<void>): RequestHandler {
  const handler: RequestHandler = (req, res, next) => {
    const fail = (error: unknown): void =>
      error instanceof GatewayError ? turnOf(req).fail(error) : next(error || new Error(`${name} failed`));
    const pass = (): void => (res.writableEnded ? undefined : next());
    let checking: void | Promise<void>;
    try {
      checking = check(req);
    } catch (error) {
      return fail(error);
    }
    return checking ? void checking.then(pass, fail) : pass();
  };
  return Object.defineProperty(handler, 'name', { value: name });
}

/**
 * Says who is asking, in an app that has its own login. Mount it before the gateway. A request with no caller gets
 * a 401. The app's own token must not reach Anthropic, so a credential that is not Anthropic's is removed.
 * `find` has `timeoutMs` to answer, by default 10 seconds.
 *
 * @example app.use('/llm', login, identify((req) => ({ id: req.user.email })), turnout({ routes }));
 */
export function identify(
  find: (req: Request) => Verdict | Promise<Verdict>,
  options: { timeoutMs?: number } = {},
): RequestHandler {
  if (typeof find !== 'function') throw new TypeError('identify: expected a function: (req) => caller');
  const { timeoutMs } = checkOptions('identify', schema, options);
  return guard('identify', async (req) => {
    const caller = await inTime(find(req), timeoutMs, 'identify');
    if (!caller) throw new GatewayError(401, 'The gateway does not know who you are. Log in first.');
    setCaller(req, caller, 'identify');
    removeHeaders(
      req,
      CREDENTIAL_HEADERS.filter((name) => !isAnthropicCredential(req.headers[name])),
    );
  });
}
