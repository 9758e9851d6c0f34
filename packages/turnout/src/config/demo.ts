import { defineProvider, type MessagesRequest, type Provider, textOf } from '@turnout/core';
import { checkOptions } from '@turnout/core/kit';
import * as v from 'valibot';

const QUOTED_CHARACTERS = 200;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

function receipt({ system, messages, tools, output_config }: MessagesRequest): string {
  const received = [
    counted(messages.length, 'message'),
    counted(tools?.length ?? 0, 'tool'),
    `${counted(textOf(system).length, 'character')} of system text`,
    `effort ${output_config?.effort ?? 'unset'}`,
  ];
  // Only the end of the message is quoted, because Claude Code puts its reminders before what the user typed.
  const last = textOf(messages.findLast(({ role }) => role === 'user')?.content).trim();
  const quote =
    last.length > QUOTED_CHARACTERS ? `…${last.slice(-QUOTED_CHARACTERS).replace(/^\p{Cs}/u, '')}` : last;
  return [
    "This is Turnout's offline demo model.",
    `It received ${received.join(', ')}.`,
    quote ? `Your last message: ${quote}` : 'Your last message had no text.',
  ].join(' ');
}

/** Needs no key and no network, so that a new gateway can be tried at once. */
export function demo(options: object = {}): Provider {
  checkOptions('demo', v.strictObject({}, 'unknown key; the demo takes no options'), options);
  return defineProvider({
    name: 'demo',
    defaults: { contextWindow: 200_000 },
    async *stream(request) {
      yield { type: 'text', text: receipt(request) };
      yield { type: 'finish', reason: 'end_turn', usage: { cost: 0 } };
    },
  });
}
