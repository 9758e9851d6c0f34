import { replyTooLarge } from '../helpers/too-large.ts';
import { LIMITS } from '../spec/limits.ts';
import type { ContentBlock, MessagesRequest, Reply } from '../spec/messages.ts';
import type { Part, StartPart } from '../spec/parts.ts';
import { defined, parseJson } from '../spec/values.ts';
import { type BlockSink, BlockWriter, type WireObject } from './block-writer.ts';
import { emptyReply, endedEarly, finalUsage } from './message.ts';
import { toolIdIssuer } from './tool-ids.ts';

/**
 * Applies the fields of a delta: a string is appended, and any other value replaces the old one. A text or thinking
 * block gains no new field, because the client sends the block back and Anthropic would refuse that field.
 */
function append(block: WireObject, fields: Record<string, unknown>): void {
  const isProse = block.type === 'text' || block.type === 'thinking';
  for (const [name, value] of Object.entries(fields)) {
    const old = block[name];
    if (typeof old === 'string' && typeof value === 'string') block[name] = old + value;
    else if (!isProse || name in block) block[name] = value;
  }
}

/** Applies deltas as a streaming client would, so that the two kinds of reply cannot differ. */
function foldingSink(content: ContentBlock[]): BlockSink {
  let block: WireObject = { type: '' };
  let json = '';
  let bytes = 0;
  const measure = (item: WireObject): void => {
    bytes += JSON.stringify(item).length;
    if (bytes > LIMITS.replyBytes) throw replyTooLarge();
  };
  return {
    start(started) {
      measure(started);
      block = { ...started, ...(Array.isArray(started.citations) && { citations: [...started.citations] }) };
      json = '';
    },
    delta(delta) {
      measure(delta);
      const { type, ...fields } = delta;
      if (type === 'input_json_delta') json += delta.partial_json as string;
      else if (type === 'citations_delta') ((block.citations ??= []) as unknown[]).push(delta.citation);
      else if (type === 'signature_delta' || type === 'compaction_delta') Object.assign(block, fields);
      else append(block, fields);
    },
    stop() {
      // A message has no place for text that is not JSON. This wrapping is the one that Anthropic's docs advise.
      if (json) block.input = parseJson(json) ?? { INVALID_JSON: json };
      content.push(block as ContentBlock);
    },
  };
}

/** Folds parts into one message. */
export async function foldReply(
  parts: AsyncIterable<Part> | Iterable<Part>,
  request: MessagesRequest,
): Promise<Reply> {
  const content: ContentBlock[] = [];
  const writer = new BlockWriter(foldingSink(content), toolIdIssuer(request.messages));
  let start: StartPart | undefined;
  for await (const part of parts) {
    if (part.type === 'start') start = part;
    else if (part.type !== 'finish') writer.push(part);
    else {
      const reason = writer.finish(part.reason);
      const usage = finalUsage(start, part);
      return {
        ...emptyReply(request, start),
        ...defined(part.fields),
        stop_reason: reason,
        ...defined(part.delta),
        content,
        usage,
      };
    }
  }
  throw endedEarly();
}
