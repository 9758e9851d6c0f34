import type { ModelFacts } from '../spec/facts.ts';
import type { ContentBlock, DocumentBlock, MediaSource, ToolResultBlock } from '../spec/messages.ts';
import { recordOf, recordsOf, stringOf } from '../helpers/lenient.ts';
import { headingOf, leaveOut, type MediaContext, placeholder, readsPdf, UNREADABLE } from './media.ts';
import { signatures } from './signatures.ts';
import { noticeOf } from './tool-changes.ts';

/** Content in a form that every protocol can carry. A `url` is a data URL unless `remote` is true. */
export type Piece =
  | { type: 'text'; text: string }
  | { type: 'image'; url: string; remote: boolean }
  | { type: 'file'; url: string; remote: boolean; filename: string };

/** Which files the model can read. An absent `vision` counts as true, and an absent `pdf` as `vision`. */
export type Senses = Pick<ModelFacts, 'vision' | 'pdf'> & Pick<MediaContext, 'report'>;

/** What a call's model can read, with the function that reports each placeholder as `omitted`. */
export function sensesOf({ facts: { vision, pdf }, report }: MediaContext): Senses {
  return { vision, pdf, report };
}

type Content = string | readonly ContentBlock[] | null | undefined;

const STORED = 'it is stored with another provider';

const text = (value: string): Piece[] => (value ? [{ type: 'text', text: value }] : []);
const lines = (...values: unknown[]): string => values.map(stringOf).filter(Boolean).join('\n');

function locate(source: MediaSource): { url: string; remote: boolean } | undefined {
  if (source.type === 'base64') {
    return { url: `data:${source.media_type};base64,${source.data}`, remote: false };
  }
  return source.type === 'url' && source.url ? { url: source.url, remote: true } : undefined;
}

function image(source: MediaSource, senses: Senses): Piece[] {
  if (senses.vision === false) return text(leaveOut('image', UNREADABLE.image, senses));
  const place = locate(source);
  return place ? [{ type: 'image', ...place }] : text(leaveOut('image', STORED, senses));
}

function pdf(source: MediaSource, senses: Senses): Piece[] {
  if (!readsPdf(senses)) return text(leaveOut('pdf', UNREADABLE.pdf, senses));
  const place = locate(source);
  return place
    ? [{ type: 'file', filename: 'document.pdf', ...place }]
    : text(leaveOut('pdf', STORED, senses));
}

function document(block: DocumentBlock, senses: Senses): Piece[] {
  const { source } = block;
  const heading = text(headingOf(block));
  if (source.type === 'text') return [...heading, ...text(source.data ?? '')];
  return [
    ...heading,
    ...(source.type === 'content' ? piecesOf(source.content, senses) : pdf(source, senses)),
  ];
}

/** Reports that the model does not get a block that is neither an image nor a PDF, and returns its placeholder. */
function leaveOutBlock(what: string, { report }: Senses): string {
  report?.({ type: 'omitted', omitted: { block: 1 } });
  return placeholder(what, 'this model cannot read it');
}

/** The `webSearch` middleware keeps a page's excerpt in its result. See `docs/reference/formats.md`. */
const excerpts = signatures('web-search', '');

/** A page's excerpt, or an empty string. It is quoted, so that a page cannot pass its text off as the assistant's own words. */
export function excerptOf(page: Record<string, unknown>): string {
  const payload = excerpts.open(stringOf(page.encrypted_content));
  const excerpt = payload?.startsWith('1.') ? payload.slice(2) : '';
  return excerpt && JSON.stringify(excerpt);
}

/** A server tool's result holds opaque and binary fields, so only what a reader can use is kept. */
export function serverResult(type: string, content: unknown, senses: Senses = {}): string {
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
    source.type === 'base64' && leaveOut('pdf', "another provider's tool fetched it", senses),
    result.text,
    result.content,
    result.stdout,
    result.stderr,
    found.join(', '),
  );
  return body ? `[${type}]\n${body}` : leaveOutBlock(type, senses);
}

/** Blocks whose fields the gateway has not checked. */
function unchecked(block: Record<string, unknown> & { type: string }, senses: Senses): Piece[] {
  const { type } = block;
  if (type === 'search_result') {
    const passages = recordsOf(block.content).map((item) => stringOf(item.text));
    return text(lines(`Search result: ${stringOf(block.title)}`, block.source, passages.join('\n')));
  }
  if (type.endsWith('tool_use')) {
    return text(`[Used the tool ${stringOf(block.name)}: ${JSON.stringify(block.input ?? {})}]`);
  }
  if (type.endsWith('_tool_result')) return text(serverResult(type, block.content, senses));
  return text(leaveOutBlock(`A block of type ${type}`, senses));
}

/** One block as pieces. Thinking gives none; what cannot be carried gives a visible placeholder. */
function piecesOfBlock(block: ContentBlock, senses: Senses): Piece[] {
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
      return unchecked(block, senses);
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
