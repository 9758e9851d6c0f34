import type { ContentBlock, MessagesRequest } from '../spec/messages.ts';
import type { Draft } from './remedies.ts';

type Content = string | ContentBlock[] | null | undefined;
type Medium = 'Image' | 'Document';

function mediumOf(block: ContentBlock): Medium | undefined {
  if (block.type === 'image') return 'Image';
  return block.type === 'document' && !['text', 'content'].includes(block.source.type)
    ? 'Document'
    : undefined;
}

/** The content with each block of a medium replaced, also in tool results. What has none stays the same object. */
function mapMedia<T extends Content>(
  content: T,
  medium: Medium,
  replace: (block: ContentBlock) => ContentBlock,
): T {
  if (!Array.isArray(content)) return content;
  const mapped = content.map((block): ContentBlock => {
    if (mediumOf(block) === medium) return replace(block);
    if (block.type === 'tool_result') {
      const inner = mapMedia(block.content, medium, replace);
      return inner === block.content ? block : { ...block, content: inner };
    }
    if (block.type !== 'document') return block;
    const inner = mapMedia(block.source.content, medium, replace);
    return inner === block.source.content ? block : { ...block, source: { ...block.source, content: inner } };
  });
  return mapped.some((block, index) => block !== content[index]) ? (mapped as T) : content;
}

export function countOf(medium: Medium, { messages }: MessagesRequest): number {
  let count = 0;
  const counted = (block: ContentBlock): ContentBlock => {
    count++;
    return block;
  };
  for (const { content } of messages) mapMedia(content, medium, counted);
  return count;
}

/** Puts a placeholder that says `why` in the place of every block of a medium but the newest `kept`. */
export function omitting<T>(medium: Medium, draft: Draft<T>, why: string, kept = 0): Draft<T> {
  let surplus = countOf(medium, draft.request) - kept;
  if (surplus <= 0) return draft;
  const replace = (block: ContentBlock): ContentBlock => {
    if (surplus-- <= 0) return block;
    const { cache_control } = block;
    return { type: 'text', text: `[${medium} omitted: ${why}]`, ...(cache_control ? { cache_control } : {}) };
  };
  const messages = draft.request.messages.map((message) => {
    const content = mapMedia(message.content, medium, replace);
    return content === message.content ? message : { ...message, content };
  });
  return { ...draft, request: { ...draft.request, messages } };
}
