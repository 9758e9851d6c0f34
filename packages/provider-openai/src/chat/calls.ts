import type { ToolCallPart, ToolNames } from '@turnout/core';
import { CallArguments, lenient, newId, type Wire } from '@turnout/core/kit';

interface Call {
  /** Unique in the reply. */
  id: string;
  position: number;
  index: unknown;
  name: string;
  /** Whether the host gave it an id. */
  hasId: boolean;
  json: CallArguments;
}

interface Fragment {
  index: unknown;
  id: string;
  name: string;
  json: string;
}

function fragmentOf(delta: Wire): Fragment {
  const { name, arguments: given } = lenient.record(delta.function);
  const json = typeof given === 'string' ? given : given ? JSON.stringify(given) : '';
  return { index: delta.index ?? undefined, id: lenient.string(delta.id), name: lenient.string(name), json };
}

/** Whether a fragment with a name and no id starts a new tool call. Some hosts repeat the name within one call. */
function beginsAnother(call: Call, { name, json, index }: Fragment): boolean {
  if (name !== call.name) return true;
  const opens = json.trimStart().startsWith('{') || (json === '' && index === undefined);
  // A host that gives its calls ids would have given a second call one too.
  return opens && call.json.whole && !(call.hasId && call.json.isRestatedBy(json));
}

/** Finds the call that each fragment belongs to. Hosts omit, repeat and change both indexes and ids. */
export class CallTracker {
  readonly #names: ToolNames;
  readonly #byId = new Map<string, Call>();
  readonly #byIndex = new Map<unknown, Call>();
  readonly #all: Call[] = [];
  #last: Call | undefined;

  constructor(names: ToolNames) {
    this.#names = names;
  }

  get count(): number {
    return this.#all.length;
  }

  /** Whether the arguments of some call have not closed. Ask after `release`. */
  get unfinished(): boolean {
    return this.#all.some((call) => !call.json.whole && (call.json.text || call === this.#last));
  }

  /** The parts that were held back until the end of the message. */
  release(): ToolCallPart[] {
    return this.#all
      .map(({ id, json }): ToolCallPart => ({ type: 'tool_call', id, arguments: json.release() }))
      .filter((part) => part.arguments);
  }

  /** The part for one entry of `tool_calls`, and the position of its call in the message. */
  read(delta: Wire): { part: ToolCallPart; position: number } | undefined {
    const fragment = fragmentOf(delta);
    const known = this.#find(fragment);
    if (!known && !fragment.id && !fragment.name && !fragment.json) return undefined;
    const call = (this.#last = known ?? this.#add(fragment));
    call.name ||= fragment.name;
    const name = fragment.name ? this.#names.restore(fragment.name) : undefined;
    return {
      part: { type: 'tool_call', id: call.id, name, arguments: call.json.add(fragment.json) },
      position: call.position,
    };
  }

  #find(fragment: Fragment): Call | undefined {
    const { id, index, name } = fragment;
    const byId = this.#byId.get(id);
    if (byId && (index === undefined || index === byId.index)) return byId;
    const open = index === undefined ? this.#last : this.#byIndex.get(index);
    if (!name) return open ?? byId;
    if (!open?.name) return open;
    return (id ? !byId : beginsAnother(open, fragment)) ? undefined : open;
  }

  #add({ id, index }: Fragment): Call {
    const unused = id !== '' && !this.#byId.has(id);
    const call = {
      id: unused ? id : newId('toolu'),
      position: this.count,
      index,
      name: '',
      hasId: id !== '',
      json: new CallArguments(),
    };
    this.#all.push(call);
    if (unused) this.#byId.set(id, call);
    this.#byIndex.set(index, call);
    return call;
  }
}
