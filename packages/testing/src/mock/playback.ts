import type { CapturedCall } from '@turnout/capture';
import { isRecord } from '@turnout/core/kit';
import type { MockReply, MockScript, Playback } from './types.ts';

/** These describe the captured connection and its bytes, which were kept decompressed. */
const FRAMING = /^(connection|content-(length|encoding)|transfer-encoding|keep-alive)$/;
/** The codes of a connection that broke or went silent. */
const BROKEN = /^(UND_ERR_|ECONN|EPIPE|ETIMEDOUT)/;
const COUNT_PATH = /count[-_]tokens/;

export function isPlayback(script: unknown): script is Playback {
  return isRecord(script) && 'capture' in script;
}

function replyOf({ request, reply, unseen, error }: CapturedCall, at: number): MockReply {
  // A client tries again when a kept connection is dropped, which would use up the next call's reply.
  const fresh = { connection: 'close' };
  if (!reply) {
    if (request) return { reset: true, body: '' };
    if (!error || unseen?.errorBody?.text === undefined) {
      throw new TypeError(
        `mockUpstream: the provider of call ${at + 1} did not show its reply, so it cannot be played`,
      );
    }
    return {
      status: error.status,
      headers: { ...fresh, 'content-type': 'application/json' },
      body: unseen.errorBody.text,
    };
  }
  const { text = '', base64, cut } = reply.body;
  if (cut) {
    throw new TypeError(
      `mockUpstream: the reply of call ${at + 1} was too large to keep, so it cannot be played`,
    );
  }
  const brokeOff = BROKEN.test(error?.code ?? '');
  const headers = Object.entries(reply.headers).filter(
    ([name, value]) => !FRAMING.test(name) && value !== '[redacted]',
  );
  return {
    status: reply.status,
    headers: { ...Object.fromEntries(headers), ...(!brokeOff && fresh) },
    body: base64 === undefined ? text : Buffer.from(base64, 'base64'),
    cut: brokeOff && Infinity,
  };
}

/** The script that gives a captured turn's replies, byte for byte. */
export function playing({ capture, target }: Playback): MockScript {
  if (!Array.isArray(capture?.calls)) {
    throw new TypeError('mockUpstream: capture: expected what `await readCapture(file)` gives');
  }
  const left = capture.calls.flatMap((call, at) =>
    target === undefined || call.target === target
      ? { isCount: COUNT_PATH.test(call.request?.url ?? ''), reply: replyOf(call, at) }
      : [],
  );
  if (left.length === 0) {
    throw new TypeError(`mockUpstream: the capture has no call${target ? ` of the target ${target}` : ''}`);
  }
  return ({ path }) => {
    // A count that the provider makes on the side is no call, and gets the mock's own answer.
    if (COUNT_PATH.test(path) && !left[0]?.isCount) return {};
    const next = left.shift();
    if (!next) throw new Error('every call of the capture has been played');
    return next.reply;
  };
}
