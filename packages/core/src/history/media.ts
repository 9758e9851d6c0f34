import type { ModelFacts } from '../spec/facts.ts';
import type { MediaBlock, MediaReader, MediaText } from '../spec/media.ts';
import type { ContentBlock, Message, Prompt, TextBlock } from '../spec/messages.ts';
import type { ExchangeEvent, Omitted } from '../spec/reports.ts';
import { digest } from '../spec/values.ts';
import { mapChanged } from './blocks.ts';

export type { MediaBlock, MediaReader, MediaText };

export type Medium = 'image' | 'pdf';

/** What `fitMedia` needs. A provider's context and a middleware's exchange both fit. */
export interface MediaContext {
  facts: ModelFacts;
  readMedia?: MediaReader;
  report?: (event: ExchangeEvent) => void;
}

const NAMES: Record<Medium, string> = { image: 'Image', pdf: 'Document' };

/** Why a model does not get a medium that its facts rule out. */
export const UNREADABLE: Record<Medium, string> = {
  image: 'this model cannot see images',
  pdf: 'this model cannot read PDF files',
};

/** The text that replaces content which a model cannot take. Without it, the model would make the content up. */
export function placeholder(what: string, why: string): string {
  return `[${what} omitted: ${why}] [Do not guess its content. If it matters, tell the user that you did not get it.]`;
}

/** Reports that the model does not get an image or a PDF, and returns its placeholder. */
export function leaveOut(medium: Medium, why: string, context: Pick<MediaContext, 'report'>): string {
  context.report?.({ type: 'omitted', omitted: { [medium]: 1 } });
  return placeholder(NAMES[medium], why);
}

/** A model with no vision reads no PDF either, unless its facts say that it does. */
export function readsPdf({ pdf, vision }: Pick<ModelFacts, 'pdf' | 'vision'>): boolean {
  return pdf ?? vision ?? true;
}

/** The title and context of a document, as lines of text. */
export function headingOf({ title, context }: MediaBlock): string {
  return [title && `Document: ${title}`, context].filter(Boolean).join('\n');
}

function mediumOf(block: ContentBlock): Medium | undefined {
  if (block.type === 'image') return 'image';
  if (block.type !== 'document') return undefined;
  return ['text', 'content'].includes(block.source?.type) ? undefined : 'pdf';
}

type Replace = (block: MediaBlock, medium: Medium) => ContentBlock;

/** Changes the files in the `content` of a message, a tool result or a document's source. */
function mapContent<T extends { content?: unknown }>(holder: T, replace: Replace): T {
  // A route's rule uses this on a body that nobody has checked.
  if (!Array.isArray(holder?.content)) return holder;
  const content = mapChanged(holder.content as ContentBlock[], (block) => {
    const medium = block && mediumOf(block);
    if (medium) return replace(block as MediaBlock, medium);
    if (block?.type === 'tool_result') return mapContent(block, replace);
    if (block?.type !== 'document') return block;
    const source = mapContent(block.source, replace);
    return source === block.source ? block : { ...block, source };
  });
  return content === holder.content ? holder : { ...holder, content };
}

/** The images or the PDFs of a history, oldest first, with those inside tool results and documents. */
export function mediaIn(messages: readonly Message[], medium: Medium): MediaBlock[] {
  const found: MediaBlock[] = [];
  const note: Replace = (block, kind) => {
    if (kind === medium) found.push(block);
    return block;
  };
  for (const message of messages) mapContent(message, note);
  return found;
}

const ids = new WeakMap<object, string>();

/** A hash that is the same for the same file in every turn. */
export function mediaId({ source }: MediaBlock): string {
  const id = ids.get(source) ?? digest(String(source.data ?? source.url ?? source.file_id));
  ids.set(source, id);
  return id;
}

/** Each file that the model does not get, with the reason. The newest of a medium comes first. */
function unfit(messages: Message[], facts: ModelFacts, refused: readonly string[]): Map<MediaBlock, string> {
  const reasons = new Map<MediaBlock, string>();
  const room = { image: facts.maxImages ?? Infinity, pdf: Infinity };
  const takes = { image: facts.vision ?? true, pdf: readsPdf(facts) };
  for (const medium of ['image', 'pdf'] as const) {
    if (takes[medium] && room[medium] === Infinity && refused.length === 0) continue;
    for (const block of mediaIn(messages, medium).toReversed()) {
      if (!takes[medium]) reasons.set(block, UNREADABLE[medium]);
      else if (refused.length > 0 && refused.includes(mediaId(block))) {
        reasons.set(block, "the model's host refused it");
      } else if (room[medium]-- <= 0) reasons.set(block, 'this model takes only the newest images');
    }
  }
  return reasons;
}

function textBlock(block: MediaBlock, text: string): TextBlock {
  const heading = block.type === 'document' ? headingOf(block) : '';
  const { cache_control } = block;
  return {
    type: 'text',
    text: heading ? `${heading}\n\n${text}` : text,
    ...(cache_control && { cache_control }),
  };
}

/**
 * The prompt with text in place of each image and PDF that the facts rule out, or whose id is among `refused`. The
 * text is what `context.readMedia` makes of the file, else a placeholder. What is left out is reported once.
 */
export async function fitMedia<T extends Prompt>(
  prompt: T,
  context: MediaContext,
  refused: readonly string[] = [],
): Promise<T> {
  const reasons = unfit(prompt.messages, context.facts, refused);
  if (reasons.size === 0) return prompt;
  const read = async (block: MediaBlock) => [block, await context.readMedia?.(block)] as const;
  const texts = new Map<MediaBlock, MediaText | undefined>(await Promise.all([...reasons.keys()].map(read)));
  const omitted: Omitted = {};
  const replace: Replace = (block, medium) => {
    const why = reasons.get(block);
    if (why === undefined) return block;
    const made = texts.get(block) ?? { text: placeholder(NAMES[medium], why), omitted: { [medium]: 1 } };
    for (const [kind, count] of Object.entries(made.omitted ?? {})) {
      omitted[kind] = (omitted[kind] ?? 0) + count;
    }
    return textBlock(block, made.text);
  };
  const messages = prompt.messages.map((message) => mapContent(message, replace));
  if (Object.keys(omitted).length > 0) context.report?.({ type: 'omitted', omitted });
  return { ...prompt, messages };
}
