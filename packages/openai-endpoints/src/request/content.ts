import type { ContentBlock, MediaSource, TextBlock } from '@turnout/core';
import { isRecord, lenient, type Wire } from '@turnout/core/kit';
import { refusal } from '../errors.ts';
import { quoted, unnested } from './fields.ts';

/** The field that holds the text, by the type of a part. Codex's subagents send their plain text as `encrypted_content`. */
const TEXT_FIELDS = new Map<unknown, string>([
  ['text', 'text'],
  ['input_text', 'text'],
  ['output_text', 'text'],
  ['refusal', 'refusal'],
  ['encrypted_content', 'encrypted_content'],
]);
const DATA_URL = /^data:([^;,]{0,255})[^,]{0,255};base64,/i;
const PDF = 'application/pdf';
/** How a file of each type begins, in base64. */
const SIGNATURES: [start: RegExp, type: string][] = [
  [/^JVBERi/, PDF],
  [/^iVBORw0KGg/, 'image/png'],
  [/^\/9j\//, 'image/jpeg'],
  [/^R0lGOD[dl]h/, 'image/gif'],
  [/^UklGR.{6}XRUJQ/, 'image/webp'],
];

export const textBlock = (text: string): TextBlock => ({ type: 'text', text });

function sourceOf(url: unknown, path: string): MediaSource {
  if (typeof url === 'string' && /^https?:\/\//i.test(url)) return { type: 'url', url };
  const [head, type = ''] = DATA_URL.exec(lenient.string(url)) ?? [];
  if (!head) throw refusal(path, 'expected an http(s) URL, or a data URL in base64');
  // The `base64` command and MIME encoders break their output into lines.
  const data = lenient.string(url).slice(head.length).replaceAll('\n', '').replaceAll('\r', '');
  // OpenAI goes by the bytes, so its clients often call every image a JPEG. Claude refuses a type that is wrong.
  const found = SIGNATURES.find(([start]) => start.test(data))?.[1];
  return { type: 'base64', media_type: found ?? type.toLowerCase(), data };
}

function decodedText(base64: string, path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.from(base64, 'base64'));
  } catch {
    throw refusal(path, 'expected a PDF, an image or UTF-8 text');
  }
}

function fileBlock({ filename, file_data: given, file_url: url }: Wire, path: string): ContentBlock {
  const title = lenient.string(filename) || undefined;
  const isBare = typeof given === 'string' && !given.startsWith('data:');
  const source = sourceOf(isBare ? `data:;base64,${given}` : (given ?? url), path);
  const { data, media_type: type } = source;
  if (data === undefined) return { type: 'document', source, title };
  if (type?.startsWith('image/')) return { type: 'image', source };
  if (type === PDF) return { type: 'document', source, title };
  const plain = { type: 'text', media_type: 'text/plain', data: decodedText(data, path) };
  return { type: 'document', source: plain, title };
}

function blockOf(given: unknown, path: string): ContentBlock {
  if (!isRecord(given)) throw refusal(path, 'expected an object');
  const field = TEXT_FIELDS.get(given.type);
  if (field) {
    if (typeof given[field] !== 'string') throw refusal(`${path}.${field}`, 'expected a string');
    return textBlock(given[field]);
  }
  const part = unnested(given);
  if (part.file_id) throw refusal(`${path}.file_id`, "the gateway stores no files. Send the file's data.");
  if (part.type === 'input_file' || part.type === 'file') return fileBlock(part, path);
  if (part.type === 'input_image' || part.type === 'image_url') {
    return { type: 'image', source: sourceOf(part.url ?? part.image_url, `${path}.image_url`) };
  }
  throw refusal(`${path}.type`, `the gateway takes text, images and files, and not ${quoted(part.type)}.`);
}

/** The blocks of a message or a tool's output, in the words of either endpoint. Claude refuses blank text, so that is left out. */
export function contentOf(content: unknown, path: string): ContentBlock[] {
  if (content == null) return [];
  if (typeof content === 'string') return /\S/.test(content) ? [textBlock(content)] : [];
  if (!Array.isArray(content)) throw refusal(path, 'expected a string or an array of parts');
  return content
    .map((part, index) => blockOf(part, `${path}.${index}`))
    .filter((block) => block.type !== 'text' || /\S/.test(block.text));
}
