import type { IncomingHttpHeaders } from 'node:http';
import { resolve } from 'node:path';
import { type Logger, observe, observeWire } from '@turnout/core';
import { loggerOf, type Turn, turnOf } from '@turnout/core/internal';
import { checkOptions, lenient, optionsSchema, schemas } from '@turnout/core/kit';
import type { RequestHandler } from 'express';
import * as v from 'valibot';
import { fileText } from './file-text.ts';
import { Folder } from './folder.ts';
import { type End, Recording } from './recording.ts';
import { Room } from './room.ts';

export interface CaptureOptions {
  /** Where the files go. Default: `captures`. */
  dir?: string;
  /** Which turns are kept. Default: `errors`. */
  when?: 'errors' | 'always';
  /** The size of one file. Past it, bodies are left out. Default: 16 MiB. */
  maxFileBytes?: number;
  /** The size of all files. Past it, the oldest are deleted. Default: 512 MiB. */
  maxBytes?: number;
  /** Older files are deleted. Default: 7. */
  maxAgeDays?: number;
  log?: Logger;
}

export interface Capture extends RequestHandler {
  /** The path of a turn's file, by the gateway's id, the one that the client got, or a host's. */
  find(this: void, requestId: string): Promise<string | undefined>;
  /** Deletes old files, now and each hour. The first request does that too. */
  start(this: void): void;
  /** Resolves when the turns that have ended are written. */
  flush(this: void): Promise<void>;
}

const MIB = 1024 * 1024;
const HOUR_MS = 3600_000;
const WARN_EVERY_MS = 60_000;

const size = v.pipe(
  schemas.positiveInteger,
  v.minValue(65_536, 'expected a number of bytes, at least 65536'),
);
const schema = optionsSchema({
  dir: v.pipe(
    v.optional(v.pipe(v.string(), v.nonEmpty('expected the path of a directory')), 'captures'),
    v.description('Where the files go, from the folder of the config. Default: captures.'),
  ),
  when: v.pipe(
    v.optional(v.picklist(['errors', 'always'], 'expected errors or always'), 'errors'),
    v.description('Which turns are kept. Default: errors.'),
  ),
  maxFileBytes: v.pipe(
    v.optional(size, 16 * MIB),
    v.description('The size of one file. Past it, bodies are left out. Default: 16 MiB.'),
  ),
  maxBytes: v.pipe(
    v.optional(size, 512 * MIB),
    v.description('The size of all files. Past it, the oldest are deleted. Default: 512 MiB.'),
  ),
  maxAgeDays: v.pipe(
    v.optional(v.pipe(v.number('expected a number of days'), v.gtValue(0, 'expected more than 0 days')), 7),
    v.description('Older files are deleted. Default: 7.'),
  ),
  log: v.optional(schemas.logger),
});

// These belong to the process, so that the `capture()` of a reloaded config takes over from the one before.
let lastJob = Promise.resolve(true);
const pruners = new Map<string, NodeJS.Timeout>();

/**
 * Keeps the client's request, and each call's real request and reply, in one file for each turn. The files hold
 * prompts, and no credential. Mount it first, so that it knows the gateway's token and can hide it.
 *
 * @example app.use(capture({ dir: './captures', when: 'errors' }), requireToken(token), gateway({ routes }));
 */
export function capture(options: CaptureOptions = {}): Capture {
  const { when, maxFileBytes, maxBytes, maxAgeDays, ...given } = checkOptions('capture', schema, options);
  const dir = resolve(given.dir);
  const limits = { maxBytes, maxAgeDays };
  const fileLimit = Math.min(maxFileBytes, maxBytes);
  const log = loggerOf(options.log);
  const folder = new Folder(dir);
  let isStarted = false;
  let warnedAt = -Infinity;

  function warn(what: string, error: unknown): void {
    if (Date.now() - warnedAt < WARN_EVERY_MS) return;
    warnedAt = Date.now();
    log.warn(`capture: could not ${what}: ${lenient.message(error)}`);
  }

  /** Jobs run one at a time, after their turn has ended. So a slow or full disk holds up no turn, and fails none. */
  function enqueue(what: string, job: () => Promise<void>): Promise<boolean> {
    lastJob = lastJob.then(job).then(
      () => true,
      (error: unknown) => {
        warn(what, error);
        return false;
      },
    );
    return lastJob;
  }

  function start(): void {
    if (isStarted) return;
    isStarted = true;
    const prune = (): void => void enqueue(`delete old files in ${dir}`, () => folder.prune(limits));
    clearInterval(pruners.get(dir));
    pruners.set(dir, setInterval(prune, HOUR_MS).unref());
    prune();
  }

  function finish(recording: Recording, end: End): void {
    const { room, turn, elapsedMs: durationMs } = recording;
    if (when === 'errors' && !recording.hasFailed(end)) return room.release();
    const write = async (): Promise<void> =>
      folder.write(turn.requestId, await fileText(recording, { ...end, durationMs }, fileLimit), limits);
    // The inspector reads this, to say that the turn can be shown.
    turn.res.locals.turnoutCaptured = enqueue(`keep ${turn.requestId} in ${dir}`, () =>
      write().finally(() => room.release()),
    );
  }

  function record(turn: Turn, headers: IncomingHttpHeaders, body: unknown): void {
    if (!turn.endpoint || turn.res.closed) return;
    const room = new Room(fileLimit);
    if (!room.takeOverhead()) return warn(`keep ${turn.requestId}`, 'Other turns fill its memory.');
    const recording = new Recording(turn, room, headers, body);
    observeWire(turn.req, (event) => recording.addWire(event));
    observe(turn.req, (event) => (event.type === 'end' ? finish(recording, event) : recording.add(event)));
  }

  const handler: RequestHandler = function capture(req, _res, next) {
    start();
    const turn = turnOf(req);
    // Copied now, since the guard removes the gateway's token and other handlers may change the rest.
    const headers = { ...req.headers };
    // A stranger is refused before the body is read, and so leaves no file.
    if (turn.body.isRead) record(turn, headers, req.body);
    else turn.body.onLoad.push((body) => record(turn, headers, body));
    next();
  };

  return Object.assign(handler, {
    find: async (id: string) => (await folder.fileOf(id)) ?? folder.search(id),
    start,
    async flush() {
      await lastJob;
    },
  });
}
