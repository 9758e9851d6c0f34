import type { Exchange, Wrapper } from '@turnout/core';
import { summaryBlock } from '@turnout/core/kit';
import { type Settings, summarise } from './summarise.ts';
import { Summariser } from './summariser.ts';
import { finishWithoutAnswer } from './wire.ts';

/** Answers with the summary alone. Without one, the reply is empty and has the summariser's stop reason. */
export function onDemand(exchange: Exchange, settings: Settings, instructions: string | undefined): Wrapper {
  return async function* (edited) {
    const summariser = new Summariser(exchange);
    yield { type: 'start' };
    const { summary, reason } = await summarise(summariser, {
      exchange,
      edited,
      model: settings.model,
      prompt: instructions ?? settings.prompt,
      maxTokens: edited.max_tokens ?? settings.maxTokens,
    });
    if (summary) {
      exchange.report({ type: 'compaction' });
      yield { type: 'block', block: summaryBlock(summary, exchange.original.messages) };
    }
    yield finishWithoutAnswer(summary ? 'compaction' : reason, summariser.usage);
  };
}
