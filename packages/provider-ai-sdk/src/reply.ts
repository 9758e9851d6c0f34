import type {
  LanguageModelV4Source,
  LanguageModelV4StreamPart,
  LanguageModelV4ToolCall,
  SharedV4ProviderMetadata,
  SharedV4Warning,
} from '@ai-sdk/provider';
import type { Logger, Part, ToolNames } from '@turnout/core';
import { CallArguments, lenient, redact } from '@turnout/core/kit';
import { ContentWriter, type Item } from './content-writer.ts';
import { type Asked, toFinish } from './finish.ts';
import type { Notes, PartKind } from './notes.ts';

export interface ReaderOptions {
  notes: Notes;
  names: ToolNames;
  log: Logger;
  wantsJson: boolean;
  asked: Asked;
}

function describe(warning: SharedV4Warning): string {
  if ('message' in warning) return warning.message;
  return [`${warning.feature} (${warning.type})`, warning.details].filter(Boolean).join(': ');
}

/** Turns the events of one `doStream` into parts. */
export class ReplyReader {
  readonly #options: ReaderOptions;
  readonly #writer: ContentWriter;
  /** The items that have not ended, by kind and the SDK's id. A model may use an id again after its end. */
  readonly #items = new Map<string, Item>();
  readonly #sources = new Set<string>();
  readonly #callIds = new Set<string>();
  #itemsSeen = 0;
  #spoke = false;
  #lastCall: Item | undefined;

  constructor(options: ReaderOptions) {
    this.#options = options;
    this.#writer = new ContentWriter(options.notes);
  }

  read(event: LanguageModelV4StreamPart): Part[] {
    const parts = this.#partsOf(event);
    this.#spoke ||= parts.length > 0;
    return parts;
  }

  #partsOf(event: LanguageModelV4StreamPart): Part[] {
    const { log, names } = this.#options;
    switch (event.type) {
      case 'text-delta':
        return this.#writer.text(this.#item('text', event), event.delta);
      case 'reasoning-delta':
        return this.#writer.reasoning(this.#item('reasoning', event), event.delta);
      case 'text-start':
      case 'reasoning-start':
        this.#item(event.type === 'text-start' ? 'text' : 'reasoning', event);
        return [];
      case 'text-end':
        for (const { source } of event.citations ?? []) this.#addSource(source);
        return this.#end('text', event);
      case 'reasoning-end':
        return this.#end('reasoning', event);
      case 'tool-input-start':
        if (event.providerExecuted) return [];
        return this.#writer.call(this.#item('tool-call', event), names.restore(event.toolName));
      case 'tool-input-delta':
      case 'tool-input-end': {
        if (!this.#items.has(`tool-call ${event.id}`)) return [];
        const item = this.#item('tool-call', event);
        item.fragments ??= new CallArguments();
        return 'delta' in event ? this.#arguments(item, item.fragments.add(event.delta)) : [];
      }
      case 'tool-call':
        if (!event.providerExecuted) return this.#wholeCall(event);
        log.debug(`The upstream ran its own tool ${event.toolName}, which the reply does not show.`);
        return [];
      case 'source':
        this.#addSource(event);
        return [];
      case 'file':
        return this.#remark(
          `[File omitted: the model made one of type ${event.mediaType}, which a reply cannot hold]`,
        );
      case 'stream-start':
        for (const warning of event.warnings) log.debug(redact(`The AI SDK warns: ${describe(warning)}`));
        return [];
      case 'error':
        throw event.error;
      case 'finish': {
        const late = [
          ...[...this.#items.values()].flatMap((item) => [...this.#release(item), ...this.#writer.end(item)]),
          ...this.#listSources(),
        ];
        const answer = { spoke: this.#spoke || late.length > 0, lastArguments: this.#lastCall?.text };
        return [...late, toFinish(event, answer, this.#options.asked)];
      }
      case 'custom':
      case 'reasoning-file':
      case 'tool-approval-request':
        log.debug(`A ${event.type} part of the answer was dropped: a reply has no place for it.`);
        return [];
      default:
        return [];
    }
  }

  /** As in the AI SDK itself, the newest metadata of an item replaces the older. */
  #item(kind: PartKind, event: { id: string; providerMetadata?: SharedV4ProviderMetadata }): Item {
    const key = `${kind} ${event.id}`;
    let item = this.#items.get(key);
    if (!item) {
      item = {
        kind,
        id: kind === 'tool-call' ? this.#callId(event.id) : String(this.#itemsSeen++),
        text: '',
      };
      this.#items.set(key, item);
    }
    item.metadata = event.providerMetadata ?? item.metadata;
    return item;
  }

  /** Some upstreams give every call of an answer the same id. */
  #callId(wanted: string): string {
    const id = this.#callIds.has(wanted) ? `${wanted}_${this.#callIds.size}` : wanted;
    this.#callIds.add(id);
    return id;
  }

  #end(kind: PartKind, event: { id: string; providerMetadata?: SharedV4ProviderMetadata }): Part[] {
    const item = this.#item(kind, event);
    this.#items.delete(`${kind} ${event.id}`);
    return this.#writer.end(item);
  }

  #arguments(item: Item, fragment: string): Part[] {
    item.text += fragment;
    this.#lastCall = item;
    return fragment ? [{ type: 'tool_call', id: item.id, arguments: fragment }] : [];
  }

  #release(item: Item): Part[] {
    return item.fragments?.holds ? this.#arguments(item, item.fragments.release()) : [];
  }

  /** The last event of a call repeats its arguments, of which the deltas may have held all, some or none. */
  #wholeCall({ toolCallId: id, toolName, input, providerMetadata }: LanguageModelV4ToolCall): Part[] {
    const item = this.#item('tool-call', { id, providerMetadata });
    const held = this.#release(item);
    const whole = input.trim() === '' ? '{}' : input;
    const sent = item.text.trim() === '' ? '' : item.text;
    const rest = whole.startsWith(sent) && lenient.json(sent) === undefined ? whole.slice(sent.length) : '';
    return [
      ...this.#writer.call(item, this.#options.names.restore(toolName)),
      ...held,
      ...this.#arguments(item, rest),
      ...this.#end('tool-call', { id }),
    ];
  }

  #addSource(source: LanguageModelV4Source): void {
    this.#sources.add([source.title, source.sourceType === 'url' && source.url].filter(Boolean).join(': '));
  }

  #listSources(): Part[] {
    if (this.#sources.size === 0) return [];
    if (!this.#options.wantsJson) {
      return this.#remark(['\n\nSources:', ...this.#sources].join('\n- '));
    }
    this.#options.log.debug('The sources of the answer were dropped, to keep it valid JSON.');
    return [];
  }

  #remark(text: string): Part[] {
    return this.#writer.text({ kind: 'text', id: String(this.#itemsSeen++), text: '' }, text);
  }
}
