import type { ContentBlock, Effort } from '@turnout/core';
import { checkField, type Wire } from '@turnout/core/kit';
import * as v from 'valibot';
import { refusal } from '../errors.ts';
import { contentOf, textBlock } from '../request/content.ts';
import { effort, NO_STORE, quoted, record, records, text } from '../request/fields.ts';
import type { History } from '../request/history.ts';
import { TOOL_SEARCH, type Toolbox } from '../request/toolbox.ts';

/** What the items of one request add up to. */
export interface Input {
  history: History;
  toolbox: Toolbox;
  effort?: Effort | null;
  /** Whether the client wants a summary of the history in place of an answer. */
  summarises?: boolean;
}

type Reader = (item: Wire, path: string, input: Input) => void;

const SUMMARY_PROMPT =
  'Write a summary from which you could carry on this conversation with nothing else: the task, what has been ' +
  'decided and done, the details that are still needed, and what remains. Answer with the summary alone.';

const string = v.string();
const named = { call_id: string, name: string, namespace: text };
const functionCall = v.object({ ...named, arguments: string });
const customCall = v.object({ ...named, input: string });
const searchCall = v.object({ call_id: string, arguments: record });
const searchOutput = v.object({ call_id: string, tools: records });
const update = v.object({ reasoning: v.nullish(v.object({ effort })) });

const readMessage: Reader = ({ role, content }, path, { history }) => {
  const blocks = contentOf(content, `${path}.content`);
  if (role === 'user') history.user(blocks);
  else if (role === 'assistant') history.assistant(blocks);
  else if (role === 'system' || role === 'developer') history.instruct(blocks);
  else throw refusal(`${path}.role`, 'expected system, developer, user or assistant');
};

const readOutput: Reader = ({ call_id, output }, path, { history }) =>
  history.result(checkField(`${path}.call_id`, string, call_id), contentOf(output, `${path}.output`));

const readSearchOutput: Reader = (item, path, { history, toolbox }) => {
  if (item.execution === 'server') return;
  const { call_id, tools } = checkField(path, searchOutput, item);
  // A request with no tools of its own, as when Codex compacts, must not get any from its history.
  const names = toolbox.isEmpty ? [] : toolbox.add(tools, `${path}.tools`, true);
  const found = names.map((tool_name): ContentBlock => ({ type: 'tool_reference', tool_name }));
  history.result(call_id, found.length > 0 ? found : [textBlock('No tools are loaded.')]);
};

const readCompaction: Reader = ({ encrypted_content }, path, { history }) => {
  const block = history.open(encrypted_content);
  if (!block) {
    const reason = 'this summary is damaged, or another service wrote it. Start a new conversation.';
    throw refusal(`${path}.encrypted_content`, reason);
  }
  // A summary that the client asked for is plain text: the client has itself dropped what that replaces.
  if (block.type === 'text') history.user([block]);
  else history.assistant([block]);
};

const READERS = new Map<unknown, Reader>(
  Object.entries({
    message: readMessage,
    agent_message: ({ content }, path, { history }) => history.user(contentOf(content, `${path}.content`)),
    reasoning({ encrypted_content }, _path, { history }) {
      const block = history.open(encrypted_content);
      if (block) history.assistant([block]);
    },
    function_call(item, path, { history, toolbox }) {
      const { call_id, name, namespace, arguments: json } = checkField(path, functionCall, item);
      history.call(call_id, toolbox.nameOf(name, namespace), history.inputOf(json));
    },
    custom_tool_call(item, path, { history, toolbox }) {
      const { call_id, name, namespace, input } = checkField(path, customCall, item);
      history.call(call_id, toolbox.nameOf(name, namespace), { input });
    },
    tool_search_call(item, path, { history, toolbox }) {
      if (item.execution === 'server') return;
      const { call_id, arguments: input } = checkField(path, searchCall, item);
      history.call(call_id, toolbox.nameOf(TOOL_SEARCH), input);
    },
    function_call_output: readOutput,
    custom_tool_call_output: readOutput,
    tool_search_output: readSearchOutput,
    additional_tools: ({ tools }, path, { toolbox }) =>
      void toolbox.add(checkField(`${path}.tools`, records, tools), `${path}.tools`),
    // This item is only for display. The search and its results are in the reasoning items beside it.
    web_search_call() {},
    configuration_update(item, path, input) {
      input.effort = checkField(path, update, item).reasoning?.effort ?? input.effort;
    },
    compaction: readCompaction,
    compaction_trigger(_item, _path, input) {
      input.history.user([textBlock(SUMMARY_PROMPT)]);
      input.summarises = true;
    },
    item_reference(_item, path) {
      throw refusal(path, `this is an item_reference, and ${NO_STORE}`);
    },
  } satisfies Record<string, Reader>),
);

export function readItem(item: Wire, path: string, input: Input): void {
  const type = item.type ?? ('id' in item && !('role' in item) ? 'item_reference' : 'message');
  const read = READERS.get(type);
  if (!read) throw refusal(`${path}.type`, `the gateway cannot read an item of the type ${quoted(type)}.`);
  read(item, path, input);
}
