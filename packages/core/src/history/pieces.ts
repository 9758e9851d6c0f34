import type { ContentBlock, DocumentBlock, MediaSource, ToolResultBlock } from '../spec/messages.ts';
import { recordOf, recordsOf, stringOf } from '../helpers/lenient.ts';
import { signatures } from './signatures.ts';
import { noticeOf } from './tool-changes.ts';

/** Content in a form that every protocol can carry. A `url` is a data URL unless `remote` is true. */
export type Piece =
  | { type: 'text'; text: string }
  | { type: 'image'; url: string; remote: boolean }
  | { type: 'file'; url: string; remote: boolean; filename: string };

/** What the model can read. An absent field counts as true. A model with no vision reads no PDF either. */
export interface Senses {
  vision?: boolean;
  /** `files` and `pdf` both say whether the model reads PDF files. `pdf` is there so that `ModelFacts` fits this type. */
  files?: boolean;
  pdf?: boolean;
}

type Content = string | readonly ContentBlock[] | null | undefined;

const text = (value: string): Piece[] => (value ? [{ type: 'text', text: value }] : []);
const omitted = (what: string, why: string): Piece[] => text(`[${what} omitted: ${why}]`);
const lines = (...values: unknown[]): string => values.map(stringOf).filter(Boolean).join('\n');

function locate(source: MediaSource): { url: string; remote: boolean } | undefined {
  if (source.type === 'base64') {
    return { url: `data:${source.media_type};base64,${source.data}`, remote: false };
  }
  return source.type === 'url' && source.url ? { url: source.url, remote: true } : undefined;
}

function image(source: MediaSource, senses: Senses): Piece[] {
  if (senses.vision === false) return omitted('Image', 'this model cannot see images');
  const place = locate(source);
  return place ? [{ type: 'image', ...place }] : omitted('Image', 'it is stored with another provider');
}

function document({ source, title, context }: DocumentBlock, senses: Senses): Piece[] {
  const heading = text(lines(title && `Document: ${title}`, context));
  if (source.type === 'text') return [...heading, ...text(source.data ?? '')];
  if (source.type === 'content') return [...heading, ...piecesOf(source.content, senses)];
  if (senses.vision === false || senses.files === false || senses.pdf === false) {
    return [...heading, ...omitted('Document', 'this model cannot read PDF files')];
  }
  const place = locate(source);
  if (!place) return [...heading, ...omitted('Document', 'it is stored with another provider')];
  return [...heading, { type: 'file', filename: 'document.pdf', ...place }];
}

/** The `webSearch` middleware keeps a page's excerpt in its result. `docs/formats.md` has the format. */
const excerpts = signatures('web-search', '');

/** A page's excerpt, or an empty string. It is quoted, so that a page cannot pass its text off as the assistant's own words. */
export function excerptOf(page: Record<string, unknown>): string {
  const payload = excerpts.open(stringOf(page.encrypted_content));
  const excerpt = payload?.startsWith('1.') ? payload.slice(2) : '';
  return excerpt && JSON.stringify(excerpt);
}

/** A server tool's result holds opaque and binary fields, so only what a reader can use is kept. */
export function serverResult(type: string, content: unknown): string {
  if (Array.isArray(content) || typeof content === 'string') {
    const items = recordsOf(content).map((item) => lines(item.title, item.url, item.text, excerptOf(item)));
    return lines(`[${type}]`, content, items.join('\n'));
  }
  const result = recordOf(content);
  const source = recordOf(recordOf(result.content).source);
  const found = recordsOf(result.tool_references).map((reference) => stringOf(reference.tool_name));
  const body = lines(
    result.error_code,
    result.url,
    source.type === 'text' && source.data,
    result.text,
    result.content,
    result.stdout,
    result.stderr,
    found.join(', '),
  );
  return body ? `[${type}]\n${body}` : `[${type} omitted: this model cannot read it]`;
}

/** Blocks whose fields the gateway has not checked. */
function unchecked(block: Record<string, unknown> & { type: string }): Piece[] {
  const { type } = block;
  if (type === 'search_result') {
    const passages = recordsOf(block.content).map((item) => stringOf(item.text));
    return text(lines(`Search result: ${stringOf(block.title)}`, block.source, passages.join('\n')));
  }
  if (type.endsWith('tool_use')) {
    return text(`[Used the tool ${stringOf(block.name)}: ${JSON.stringify(block.input ?? {})}]`);
  }
  if (type.endsWith('_tool_result')) return text(serverResult(type, block.content));
  return omitted(`A block of type ${type}`, 'this model cannot read it');
}

/** One block as pieces. Thinking gives none; what cannot be carried gives a visible placeholder. */
export function piecesOfBlock(block: ContentBlock, senses: Senses): Piece[] {
  switch (block.type) {
    case 'text':
      return text(block.text);
    case 'image':
      return image(block.source, senses);
    case 'document':
      return document(block, senses);
    case 'tool_reference':
      return text(`The tool ${block.tool_name} is now available.`);
    case 'tool_addition':
    case 'tool_removal':
      return text(noticeOf(block));
    case 'tool_result':
      // This result has lost its call, or it follows an earlier result of a call that was still running.
      return [...text(`Result of the tool call ${block.tool_use_id}:`), ...resultPieces(block, senses)];
    case 'thinking':
    case 'redacted_thinking':
      return [];
    default:
      return unchecked(block);
  }
}

/** Content as pieces. A string and a list of one text block give the same. */
export function piecesOf(content: Content, senses: Senses): Piece[] {
  if (typeof content === 'string') return text(content);
  if (content?.length === 1) return piecesOfBlock(content[0] as ContentBlock, senses);
  return (content ?? []).flatMap((block) => piecesOfBlock(block, senses));
}

/** The content of a tool result. Other protocols have no error flag, so a failure says so in its text. */
export function resultPieces(result: ToolResultBlock, senses: Senses): Piece[] {
  const pieces = piecesOf(result.content, senses);
  const failed = result.is_error || result.status === 'failed';
  return failed ? [...text('The tool call failed.'), ...pieces] : pieces;
}

/** The text among some pieces, one to a paragraph. A single piece is not copied. */
export function joinText(pieces: readonly Piece[]): string {
  let joined = '';
  for (const piece of pieces) {
    if (piece.type === 'text') joined = joined ? `${joined}\n\n${piece.text}` : piece.text;
  }
  return joined;
}
