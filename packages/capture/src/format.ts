// A capture is a stored format. A field may be added. Any other change needs a new version, a migration in
// `readCapture` and a new folder under `fixtures/`.
import { readFile } from 'node:fs/promises';
import { lenient } from '@turnout/core/kit';
import * as v from 'valibot';

export const FORMAT = 'turnout-capture';
export const VERSION = 1;

/** A body is kept as text, and not as parsed JSON, so that its spelling and its long integers stay as they were. */
export interface CapturedBody {
  /** Its whole size, also when it is cut. */
  bytes: number;
  text?: string;
  /** In place of `text`, for a binary body such as Bedrock's event stream. */
  base64?: string;
  /** Only the beginning of a reply was kept, or nothing of a request. */
  cut?: boolean;
}

export interface CapturedRequest {
  method: string;
  /** For the client's request, the path from `/v1/` on. */
  url: string;
  headers: Record<string, string>;
  body: CapturedBody;
}

export interface CapturedReply {
  status: number;
  headers: Record<string, string>;
  body: CapturedBody;
}

export interface CapturedError {
  status: number;
  type?: string;
  code?: string;
  message?: string;
}

export interface CapturedCall {
  target: string;
  provider: string;
  model: string;
  /** Made by a middleware for its own purposes, such as a summary. */
  side?: boolean;
  /** Why this call followed the one before, such as `remedy: effort` or `failover`. */
  after?: string;
  /** Since the turn began. */
  startMs: number;
  durationMs?: number;
  request?: CapturedRequest;
  /** Absent when no reply came. */
  reply?: CapturedReply;
  /** For a provider that makes its own HTTP requests: the Messages request that it got, and the error that it read. */
  unseen?: { request: CapturedBody; errorBody?: CapturedBody };
  error?: CapturedError;
  cancelled?: boolean;
}

export interface CapturedTurn {
  format: typeof FORMAT;
  version: typeof VERSION;
  /** The gateway's id of the turn, as the log has it. */
  id: string;
  /** The ids that the client and the hosts gave it, or were given. */
  otherIds: string[];
  /** When it began, in ISO 8601. */
  at: string;
  durationMs: number;
  caller?: string;
  model?: string;
  /** 499 when the client left, and the error's status when a stream failed. */
  status: number;
  stopReason?: string;
  error?: CapturedError;
  request: CapturedRequest;
  calls: CapturedCall[];
  /** How many calls are left out for lack of room. */
  droppedCalls?: number;
}

const text = v.optional(v.string());
const flag = v.optional(v.boolean());
const headers = v.record(v.string(), v.string());
const body = v.object({ bytes: v.number(), text, base64: text, cut: flag });
const request = v.object({ method: v.string(), url: v.string(), headers, body });
const error = v.optional(v.object({ status: v.number(), type: text, code: text, message: text }));

const call = v.object({
  target: v.string(),
  provider: v.string(),
  model: v.string(),
  side: flag,
  after: text,
  startMs: v.number(),
  durationMs: v.optional(v.number()),
  request: v.optional(request),
  reply: v.optional(v.object({ status: v.number(), headers, body })),
  unseen: v.optional(v.object({ request: body, errorBody: v.optional(body) })),
  error,
  cancelled: flag,
});

const schema: v.GenericSchema<CapturedTurn> = v.object({
  format: v.literal(FORMAT),
  version: v.literal(VERSION),
  id: v.string(),
  otherIds: v.array(v.string()),
  at: v.string(),
  durationMs: v.number(),
  caller: text,
  model: text,
  status: v.number(),
  stopReason: text,
  error,
  request,
  calls: v.array(call),
  droppedCalls: v.optional(v.number()),
});

/** Reads a file that `capture()` wrote. It throws for any other file, and for one of a later release. */
export async function readCapture(file: string | URL): Promise<CapturedTurn> {
  const name = String(file);
  const value = lenient.record(lenient.json(new TextDecoder().decode(await readFile(file))));
  if (value.format !== FORMAT) throw new Error(`${name} is not a capture, or is not whole.`);
  if (typeof value.version === 'number' && value.version > VERSION) {
    throw new Error(
      `${name} is a capture of version ${value.version}, and this release reads up to version ${VERSION}. Upgrade Turnout.`,
    );
  }
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  throw new Error(`${name} is damaged at ${JSON.stringify(v.getDotPath(result.issues[0]))}.`);
}
