/** How one family of models writes a tool call as text. The patterns are sticky, and their groups are named. */
export interface Dialect {
  /** Opens a call. With no `name` group, the body is JSON with a name and arguments, or a list of those. */
  open: RegExp;
  /** With no closing tag, the call ends where its JSON does. */
  close?: string;
  /** What stands for a quotation mark, in a body whose strings have no escapes. */
  quote?: string;
  /** Opens an argument, with the groups `key` and perhaps `isString`. A call without any has a JSON body, or none. */
  argument?: { open: RegExp; close: string; onOwnLines?: boolean };
}

/** DeepSeek's special bar character, in each spelling that its models and hosts use. */
const DSML = ['｜DSML｜', '｜｜DSML｜｜', '|DSML|'];

const sticky = (source: string): RegExp => new RegExp(source.replaceAll('|DSML|', '\\|DSML\\|'), 'y');

function dsml(mark: string): Dialect {
  return {
    open: sticky(`<${mark}invoke name="(?<name>[^"]+)">`),
    close: `</${mark}invoke>`,
    argument: {
      open: sticky(`<${mark}parameter name="(?<key>[^"]+)"(?: string="(?<isString>true|false)")?>`),
      close: `</${mark}parameter>`,
    },
  };
}

/** Markup begins with one of these. */
export const OPENERS = [
  '<tool_call>',
  '<function=',
  '<invoke name="',
  ...DSML.map((mark) => `<${mark}`),
  '<｜tool▁calls▁begin｜>',
  '<｜tool▁call▁begin｜>',
  '<minimax:tool_call>',
  '<|tool_calls_section_begin|>',
  '<|tool_call_begin|>',
  '<seed:tool_call>',
  '<function_calls>',
  '[TOOL_CALLS]',
  '<|python_tag|>',
  '<|tool_call>',
  '<|start|>',
  '<|channel|>',
] as const;

/** A tag that only surrounds calls. */
export const WRAPPER =
  /<\/?(?:(?:minimax:|seed:)?tool_call|function_calls|[｜|]{1,2}DSML[｜|]{1,2}(?:function|tool)_calls)>|<[｜|]tool(?:_calls_section_|▁calls▁)(?:begin|end)[｜|]>/y;

export const DIALECTS: readonly Dialect[] = [
  // Qwen3-Coder and Seed, and with a JSON body Llama.
  {
    open: /<function=(?<name>[^<>\s]+)>/y,
    close: '</function>',
    argument: { open: /<parameter=(?<key>[^<>\n]+)>/y, close: '</parameter>', onOwnLines: true },
  },
  // Hermes, and Qwen's other models.
  { open: /<tool_call>(?=\s*\{)/y, close: '</tool_call>' },
  // GLM.
  {
    open: /<tool_call>\s*(?<name>[\w.-]+)/y,
    close: '</tool_call>',
    argument: { open: /<arg_key>(?<key>[^<>]+)<\/arg_key>\s*<arg_value>/y, close: '</arg_value>' },
  },
  // DeepSeek from V3.2, then V3 and R1, then V3.1.
  ...DSML.map(dsml),
  { open: /<｜tool▁call▁begin｜>function<｜tool▁sep｜>(?<name>[\w.-]+)/y, close: '<｜tool▁call▁end｜>' },
  { open: /<｜tool▁call▁begin｜>(?<name>[\w.-]+)<｜tool▁sep｜>/y, close: '<｜tool▁call▁end｜>' },
  // MiniMax, and models that imitate Claude.
  {
    open: /<invoke name="(?<name>[^"]+)">/y,
    close: '</invoke>',
    argument: { open: /<parameter name="(?<key>[^"]+)">/y, close: '</parameter>' },
  },
  // Kimi.
  {
    open: /<\|tool_call_begin\|>\s*functions\.(?<name>[\w.-]+):\d+\s*<\|tool_call_argument_begin\|>/y,
    close: '<|tool_call_end|>',
  },
  // Mistral's newer models, and then its older ones and Llama.
  { open: /\[TOOL_CALLS\]\s*(?<name>[\w.-]+)(?:\[CALL_ID\]\w+)?(?:\[ARGS\])?/y },
  { open: /\[TOOL_CALLS\]|<\|python_tag\|>/y },
  // Gemma.
  { open: /<\|tool_call>call:(?<name>[\w.-]+)/y, close: '<tool_call|>', quote: '<|"|>' },
  // gpt-oss.
  {
    open: /(?:<\|start\|>assistant)?<\|channel\|>commentary to=functions\.(?<name>[\w.-]+) ?(?:(?:<\|constrain\|>)?json)?<\|message\|>/y,
  },
];

/** Llama 4 writes a call as JSON alone, and a host may swallow the opening tag of other models. */
export const BARE_JSON: Dialect = { open: /;?\s*(?=[{[])/y };

/** The token that stops the model after a call with no closing tag. Most servers leave it out. */
export const STOP_TOKEN = /<\|(?:call|eom_id)\|>/y;
