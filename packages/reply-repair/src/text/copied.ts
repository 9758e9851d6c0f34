import { blocksOf, type Exchange, type Message, type MessagesRequest, type MediaBlock } from '@turnout/core';
import { fitMedia, isRecord, mediaIn } from '@turnout/core/kit';
import { showsAny } from './words.ts';

/** Every string in a part of a request, whatever kind of block or field holds it. */
function* stringsIn(value: unknown): Generator<string> {
  if (typeof value === 'string') yield value;
  else if (Array.isArray(value)) for (const item of value) yield* stringsIn(item);
  // A model drafts its calls while it thinks, and the bytes of a file hold no words.
  else if (isRecord(value) && !['thinking', 'redacted_thinking', 'base64'].includes(value.type as string)) {
    for (const [key, item] of Object.entries(value)) {
      // A model sees the keys of a schema, and of a call's input, too. A plain name holds no markup.
      if (/\W/.test(key)) yield key;
      yield* stringsIn(key === 'input' ? JSON.stringify(item) : item);
    }
  }
}

/**
 * The assistant's text is read from the original request, since the one that is sent has its `<think>` tags restored.
 */
function withoutOwnText({ role, content }: Message): unknown {
  return role === 'assistant' ? blocksOf(content).filter(({ type }) => type !== 'text') : content;
}

/** The text of a PDF that the model reads by itself, or nothing when the gateway cannot read it. */
async function textOfPdf(pdf: MediaBlock, { readMedia }: Exchange): Promise<string | undefined> {
  const read = await readMedia?.(pdf);
  return read?.omitted?.pdf ? undefined : read?.text;
}

/**
 * Whether the prompt may contain one of these pieces of markup, in which case the model is only repeating it. The
 * client's whole history counts, since cleared or summarised content may live on in the model's own words.
 */
export async function isCopied(
  markups: readonly string[],
  request: MessagesRequest,
  exchange: Exchange,
): Promise<boolean> {
  const sent = await fitMedia(request, { facts: exchange.facts, readMedia: exchange.readMedia });
  // The gateway cannot read the text in an image, so any image may have shown the markup.
  if (mediaIn(sent.messages, 'image').length > 0) return true;
  const pdfs = await Promise.all(mediaIn(sent.messages, 'pdf').map((pdf) => textOfPdf(pdf, exchange)));
  if (pdfs.includes(undefined)) return true;
  const prompts = [
    [{ ...sent, messages: sent.messages.map(withoutOwnText) }, pdfs],
    exchange.original.messages.map(({ content }) => content),
  ];
  for (const prompt of prompts) {
    // One text, since markup may be spread over several blocks.
    if (await showsAny([...stringsIn(prompt)].join('\n'), markups)) return true;
  }
  return false;
}
