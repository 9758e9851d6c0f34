import type { ServerResponse } from 'node:http';
import { overflowOf } from '@turnout/core/overflow';
import { errorFor, type Room } from '../remedy.ts';
import { watchReply } from './watch-reply.ts';

/** Rewrites an overflow in what a later handler, such as the app's own proxy, writes to `res`. */
export function rewriteReply(res: ServerResponse, holdMs: number, room: Room): void {
  watchReply(res, holdMs, (error) => {
    const overflow = overflowOf(error);
    return overflow && errorFor(overflow, room, error);
  });
}
