import { isRecord } from '../spec/values.ts';

const isText = (value: unknown): boolean => typeof value === 'string';

function isUsualContent(content: unknown): boolean {
  return isText(content) || (Array.isArray(content) && content.every(isUsualBlock));
}

function isUsualBlock(block: unknown): boolean {
  if (!isRecord(block)) return false;
  switch (block.type) {
    case 'text':
      return isText(block.text);
    case 'thinking':
      return isText(block.thinking) && isText(block.signature);
    case 'tool_use':
      return isText(block.id) && isText(block.name) && isRecord(block.input);
    case 'tool_result':
      return (
        isText(block.tool_use_id) &&
        typeof (block.is_error ?? false) === 'boolean' &&
        isUsualContent(block.content)
      );
    default:
      return false;
  }
}

/**
 * Whether a message is plainly valid, as nearly all of an agent's history is. Valibot copies what it checks, so only
 * the other messages go through the schema. This must accept nothing that the schema refuses.
 */
export function isUsualMessage(message: unknown): boolean {
  if (!isRecord(message)) return false;
  return (message.role === 'user' || message.role === 'assistant') && isUsualContent(message.content);
}
