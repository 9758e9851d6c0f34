import type { MessagesRequest, Tool, ToolCallPart } from '@turnout/core';
import { type Emit, isFinished, type Repairs, type Report } from '../repairs.ts';
import { ArgumentStream } from './argument-stream.ts';
import { mendJson } from './mend-json.ts';
import { isNeedlessNull, toolNamed } from './offered.ts';

/** Blank text, or the start of an object with something in it. The gateway itself deals with those. */
const MAY_GO_AS_WRITTEN = /^\s*(?:$|\{\s*(?:$|[^\s}]))/;

/** One tool call on its way to the client. */
class Call {
  readonly id: string;
  readonly #tools: readonly Tool[];
  readonly #repairs: Repairs;
  readonly #report: Report;
  readonly stream: ArgumentStream;
  #name: string | undefined;
  #tool: Tool | undefined;
  #droppedNull = false;

  constructor(id: string, tools: readonly Tool[], repairs: Repairs, report: Report) {
    this.id = id;
    this.#tools = tools;
    this.#repairs = repairs;
    this.#report = report;
    this.stream = new ArgumentStream(this.#dropsNull);
  }

  push(part: ToolCallPart): ToolCallPart {
    if (part.name && !this.#name) this.#name = this.#identify(part.name, part);
    const [name, json] = [part.name && this.#name, this.stream.push(part.arguments ?? '')];
    return name === part.name && json === part.arguments ? part : { ...part, name, arguments: json };
  }

  /** The rest of the arguments. */
  end(finished: boolean): string {
    const { stream } = this;
    if (stream.whole || !finished || !this.#repairs.arguments) return stream.flush();
    const { written, sent } = stream;
    const json = mendJson(written);
    if (json === undefined && MAY_GO_AS_WRITTEN.test(written)) return stream.flush();
    // A client cannot store a list or a bare word as a tool's input, so it gets the same form as in an unstreamed
    // reply.
    const again = new ArgumentStream(this.#dropsNull);
    const mended = again.push(json ?? JSON.stringify({ INVALID_JSON: written })) + again.flush();
    if (!mended.startsWith(sent)) return stream.flush();
    if (json !== written) this.#report('arguments');
    return mended.slice(sent.length);
  }

  #identify(name: string, { fields }: ToolCallPart): string {
    // The call of a toolset is named after its action, which is no tool's name.
    const tool = fields?.toolset_name ? undefined : toolNamed(this.#tools, name);
    if (!tool?.name || (tool.name !== name && !this.#repairs.toolNames)) return name;
    if (tool.name !== name) this.#report('toolNames');
    this.#tool = tool;
    return tool.name;
  }

  readonly #dropsNull = (key: string): boolean => {
    if (!this.#repairs.nulls || !this.#tool || !isNeedlessNull(this.#tool, key)) return false;
    if (!this.#droppedNull) this.#report('nulls');
    this.#droppedNull = true;
    return true;
  };
}

/** The stage that repairs the names and arguments of tool calls. */
export function repairCalls({ tools }: MessagesRequest, repairs: Repairs, report: Report, emit: Emit): Emit {
  const calls = new Map<string, Call>();
  let last: Call | undefined;
  const release = ({ id }: Call, rest: string): void => {
    if (rest) emit({ type: 'tool_call', id, arguments: rest });
  };
  return (part) => {
    // Later parts wait for the end of a call, so an empty object is held only until one comes.
    if (last?.stream.whole && !(part.type === 'tool_call' && part.id === last.id)) {
      release(last, last.stream.flush());
    }
    if (part.type === 'finish') {
      for (const call of calls.values()) release(call, call.end(isFinished(part.reason)));
    }
    if (part.type !== 'tool_call') return emit(part);
    last = calls.get(part.id) ?? new Call(part.id, tools ?? [], repairs, report);
    calls.set(part.id, last);
    emit(last.push(part));
  };
}
