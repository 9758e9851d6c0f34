import type { IncomingMessage } from 'node:http';
import type { Request, Response } from 'express';
import { Body } from '../http/body.ts';
import { canonicalPath, type Endpoint, endpointOf } from '../http/endpoint.ts';
import { MESSAGES, Responder } from '../http/responder.ts';
import { identityOf } from '../messages/conversation.ts';
import type { Caller } from '../spec/caller.ts';
import { GatewayError } from '../spec/errors.ts';
import type { CallCheck, TurnEvent } from '../spec/events.ts';
import type { Exchange } from '../spec/exchange.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import { newId } from '../spec/values.ts';
import type { Chain } from './chain.ts';
import { type Listener, Observers } from './observers.ts';
import { DEFAULT_SETTINGS, type Settings } from './settings.ts';
import { CLOSED, Stopper } from './stopper.ts';

export type Outcome = Partial<Omit<Extract<TurnEvent, { type: 'end' }>, 'type'>>;

const CLIENT_LEFT = 499;
// A registered symbol, so that two installed copies of this package share a request's turn.
const TURN = Symbol.for('turnout.turn');

/**
 * One request of a client, and its reply. It holds all that the attempts at it share.
 * A side call is a child turn, which inherits from its parent. That is why no field here is private.
 */
export class Turn {
  readonly requestId = newId('req');
  readonly req: Request;
  readonly res: Response;
  readonly body: Body;
  readonly responder: Responder;
  readonly observers = new Observers();
  readonly stopper = new Stopper();
  /** What `beforeCall` has added. */
  readonly checks: CallCheck[] = [];
  /** The settings of each gateway that the request has reached. */
  readonly gateways: Settings[] = [];
  /** What the `end` event will say. */
  readonly outcome: Outcome = {};
  caller: Caller | undefined;
  /** The request as the client sent it, and as it was last read. `before` may replace it. */
  asked: MessagesRequest | undefined;
  request: MessagesRequest | undefined;
  conversationId = '';
  threadId = '';
  /** The wrappers that `before` has put around the reply. */
  chain: Chain | undefined;
  /** The attempt that is under way, if it is on a provider. */
  exchange: Exchange | undefined;
  /** How many side calls lead to this turn: 0 for the client's own. */
  depth = 0;
  /** Resets the idle timer of what waits for this turn: its parent, or the wrappers of `before`. */
  heard: (() => void) | undefined;
  /** Resolves after the `end` event. `watchClose` sets it. */
  ended: Promise<void> | undefined;
  /** Changes what the gateway answers at `/v1/models`. */
  editModels: ((body: Record<string, unknown>) => unknown) | undefined;

  constructor(req: Request) {
    this.req = req;
    this.res = req.res as Response;
    this.body = new Body(req);
    this.responder = new Responder(this.res);
  }

  /** Whether the client speaks another protocol than Messages. */
  get isTranslated(): boolean {
    return this.responder.protocol !== MESSAGES;
  }

  /** Which Messages endpoint the request is for, under whatever path it is mounted. */
  get endpoint(): Endpoint | undefined {
    const { method, baseUrl, url } = this.req;
    return this.isTranslated ? 'messages' : endpointOf(method, (baseUrl ?? '') + url);
  }

  get counting(): boolean {
    return this.depth === 0 && this.endpoint === 'count_tokens';
  }

  /** The path below the current mount path, in its plain spelling. */
  get path(): string {
    return canonicalPath(this.req.path);
  }

  get subagent(): boolean {
    return this.responder.protocol.thread?.().subagent ?? Boolean(this.req.headers['x-claude-code-agent-id']);
  }

  get settings(): Settings {
    return this.gateways.at(-1) ?? DEFAULT_SETTINGS;
  }

  /** Why the turn was stopped, if it was. */
  get stopped(): Error | undefined {
    return this.stopper.reason;
  }

  /** The request as it now stands. Only its limits and its `model` are checked. */
  async read(): Promise<MessagesRequest> {
    this.watchClose();
    let body = await this.body.read();
    if (this.isTranslated && !this.asked) {
      this.body.dropBytes();
      this.req.body = await this.responder.protocol.request(body);
      body = await this.body.read();
    }
    if (typeof body.model !== 'string' || body.model === '' || body.model.length > 256) {
      throw new GatewayError(400, 'model: expected a model id of 1 to 256 characters');
    }
    this.request = body as MessagesRequest;
    this.asked ??= { ...this.request };
    return this.request;
  }

  /** Settles the ids, and tells the observers of the request. It happens once, after `before` or at the turn's end. */
  announce(): void {
    const { request, counting, requestId, caller, subagent } = this;
    if (!request || this.observers.knowsRequest) return;
    const { protocol } = this.responder;
    const ids = identityOf(this.req.headers, request, protocol.thread?.());
    Object.assign(this, ids);
    const client = { ...(subagent && { subagent }), ...(this.isTranslated && { protocol: protocol.name }) };
    this.emit({ type: 'request', request, counting, requestId, caller, ...ids, ...client });
  }

  listen(listener: Listener): void {
    this.observers.add(listener);
    this.watchClose();
  }

  emit(event: TurnEvent): void {
    this.observers.emit(this.depth > 0 ? { ...event, side: true } : event);
  }

  /** Gives up all work on the turn, as when the server is closing. */
  stop(reason: Error): void {
    this.stopper.stop(reason);
  }

  send(status: number, value: unknown): void {
    this.responder.send(status, value);
  }

  setHeaders(headers: Record<string, unknown>): void {
    this.responder.setHeaders(headers);
  }

  /** Gives the client an error, unless it has its answer or has left. */
  fail(error: GatewayError): void {
    if (this.responder.isClosed) return;
    this.noteFailure(error);
    this.responder.fail(error, this.requestId);
  }

  /** Makes the `end` event tell of an error. */
  noteFailure({ status, type, code, message, logMessage }: GatewayError): void {
    Object.assign(this.outcome, {
      status,
      errorType: type,
      errorCode: code,
      errorMessage: logMessage ?? message,
    });
  }

  /** The turn of a side call. Side calls may run at the same time, so each has a view of `req` with its own body. */
  child(request: MessagesRequest, heard: () => void): Turn {
    const child = Object.create(this) as Turn;
    const req = Object.create(this.req, { [TURN]: { value: child } }) as Request;
    const own = {
      req,
      request,
      heard,
      depth: this.depth + 1,
      outcome: {},
      chain: undefined,
      exchange: undefined,
    };
    return Object.assign(child, own);
  }

  /** Ends the turn with its response. Not with the close of `req`, which comes as soon as its body has been read. */
  watchClose(): void {
    const { res } = this;
    this.ended ??= new Promise((resolve) => {
      const onClose = (): void => resolve(this.end());
      if (res.closed) setImmediate(onClose);
      else res.once('close', onClose);
    });
  }

  /** Sends the last event, once every call has reported its usage. Until then the body counts as held in memory. */
  async end(): Promise<void> {
    const { res, observers } = this;
    const status = res.writableEnded ? res.statusCode : CLIENT_LEFT;
    this.body.close();
    if (!res.writableEnded) this.stop(CLOSED);
    if (!observers.isEmpty) this.announce();
    await observers.idle();
    this.emit({ type: 'end', status, ...this.outcome });
    // An observer may go on counting the prompt after the end.
    void observers.idle().then(() => this.body.claim.release());
  }
}

/** The turn of a request, if something has made it. */
export function knownTurn(req: IncomingMessage | object): Turn | undefined {
  return (req as { [TURN]?: Turn })[TURN];
}

/** An object by which `knownTurn` finds this turn. */
export function keyOf(turn: Turn): object {
  return { [TURN]: turn };
}

/** The turn of a request, made when it is first asked for. */
export function turnOf(req: Request): Turn {
  if (!req.res) {
    throw new TypeError("Turnout's middlewares need Express. Mount them with express().use(...).");
  }
  return ((req as { [TURN]?: Turn })[TURN] ??= new Turn(req));
}
