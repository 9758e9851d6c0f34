import type { IncomingHttpHeaders } from 'node:http';
import type { ClientProtocol, ClientThread, SendEvent } from '@turnout/core';
import { lenient, type Wire } from '@turnout/core/kit';
import { readChat } from './chat/request.ts';
import { ChatWriter } from './chat/writer.ts';
import { errorReply } from './errors.ts';
import { ReplyReader, type ReplyWriter } from './reply/reader.ts';
import { type Asked, toMessages, type Wishes } from './request/to-messages.ts';
import { echoOf } from './responses/echo.ts';
import { readResponses } from './responses/request.ts';
import { ResponsesWriter } from './responses/writer.ts';
import { adapt, compactsItself } from './target/adapt.ts';

/** With no `send`, the writer only builds the whole body. */
type WriterOf = (send?: SendEvent) => ReplyWriter;

/** All that differs between the two endpoints. */
export interface Endpoint {
  name: string;
  read(body: Wire, headers: IncomingHttpHeaders): Promise<[Asked, WriterOf]>;
}

const COMPACTION_BETA = 'compact-2026-01-12';
const WHICH_KEY = "Claude gets the gateway's Anthropic key, or else yours if it begins with sk-ant-.";

const isCodex = (headers: IncomingHttpHeaders): boolean =>
  /^codex/i.test(lenient.string(headers.originator)) ||
  Object.keys(headers).some((name) => name.startsWith('x-codex-'));

export const CHAT: Endpoint = {
  name: 'openai-chat',
  async read(body) {
    const { includeUsage, ...asked } = await readChat(body);
    const { toolbox } = asked;
    return [asked, (send) => new ChatWriter(toolbox, includeUsage, send)];
  },
};

export const RESPONSES: Endpoint = {
  name: 'openai-responses',
  async read(body, headers) {
    const asked = await readResponses(body);
    const excluded = lenient.string(headers['x-codex-exclude']).split(',');
    const settings = {
      toolbox: asked.toolbox,
      echo: echoOf(asked.fields, !excluded.includes('tools')),
      summarises: asked.summarises === true,
      isCodex: isCodex(headers),
    };
    return [asked, (send) => new ResponsesWriter(settings, send)];
  },
};

function wishesOf({ maxTokens, toolbox, reasoning, compaction }: Asked, isCodex: boolean): Wishes {
  return {
    hasCap: maxTokens != null,
    liveSearch: toolbox.webSearch?.live !== false,
    reasoning,
    // Codex fails a turn that overflows, so it gets compaction without asking.
    compaction: compaction ?? (isCodex ? {} : undefined),
    isCodex,
  };
}

function threadOf({ fields }: Asked, headers: IncomingHttpHeaders): ClientThread {
  return {
    conversation: lenient.string(headers['session-id']) || fields.prompt_cache_key || undefined,
    thread: lenient.string(headers['thread-id']) || undefined,
    subagent: headers['x-openai-subagent'] !== undefined,
  };
}

/** The translator of one turn. */
export function protocolOf(endpoint: Endpoint, headers: IncomingHttpHeaders): ClientProtocol {
  // The gateway calls `request` before anything that uses these.
  let wishes: Wishes;
  let thread: ClientThread;
  let writerOf: WriterOf;
  let isPassedThrough = false;
  return {
    name: endpoint.name,
    async request(body) {
      let asked: Asked;
      [asked, writerOf] = await endpoint.read(body, headers);
      wishes = wishesOf(asked, isCodex(headers));
      thread = threadOf(asked, headers);
      return toMessages(asked);
    },
    adapt(request, target) {
      isPassedThrough = target.passthrough;
      const adapted = adapt(request, wishes, target);
      // Passthrough sends the client's `anthropic-*` headers and adds no beta, which a provider does by itself.
      if (target.passthrough && adapted.context_management && compactsItself(target)) {
        headers['anthropic-beta'] = [headers['anthropic-beta'], COMPACTION_BETA].filter(Boolean).join(',');
      }
      return adapted;
    },
    thread: () => thread ?? {},
    reply: (reply) => new ReplyReader(writerOf()).whole(reply),
    stream(send) {
      const writer = writerOf(send);
      const reader = new ReplyReader(writer);
      return { event: (event) => reader.event(event), error: (error) => writer.fail(error) };
    },
    error(error) {
      const reply = errorReply(error);
      // Anthropic only says that it got no key, which puzzles a caller who sent one.
      if (isPassedThrough && error.status === 401) reply.body.error.message += ` (${WHICH_KEY})`;
      // Codex ignores `x-should-retry`. It would send the turn 30 times, and then hide the message.
      if (reply.status >= 500 && !error.retryable && isCodex(headers)) reply.status = 400;
      return reply;
    },
  };
}
