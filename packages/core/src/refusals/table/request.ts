import type { Row } from './row.ts';

const CAP =
  /max(imum)?[_ -]?(allowed |number of )?((new|output|completion|generated)[_ -]?)?tokens|(output|completion)[_ ](tokens?|limit|length)/;
/** Limits that depend on the prompt, the thinking budget or the account, and so are not the model's output limit. */
const MOVING_LIMIT =
  /input[_ ](length|tokens?)|`inputs`|prompt|in the messages|context[_ ](length|size|limit|window)\D{0,20}\d|\d\D{0,20}context (length|size|limit|window)|remaining|budget|afford|credit|per (min|hour|day|month)|daily/;
const TOOL_CHOICE = /tool.choice/;

/** Causes in the settings and the tools of a request. */
export const REQUEST_ROWS: readonly Row[] = [
  {
    cause: 'invalid',
    says: [/^(invalid|unsupported|unknown|unrecognized) (request )?(param|argument)/],
    host: 'Codex',
    example: 'Unsupported parameter: max_output_tokens',
  },
  {
    cause: 'invalid',
    says: [/\bmax_(\w+_)?tokens\b.{0,40}(must be|should be|at most|too large|range)/],
    host: 'OpenAI',
    example:
      'max_tokens is too large: 6000. This model supports at most 4096 completion tokens, whereas you provided 6000.',
  },
  {
    cause: 'template',
    says: [/jinja|template|raise_exception/],
    host: 'llama.cpp',
    status: 500,
    example: 'Jinja Exception: System message must be at the beginning.',
  },
  {
    cause: 'unsupported',
    says: [/(un|not |n't )(support|recogni[sz]ed|known|expected|permitted|allowed|accept|enabled|available)/],
    host: 'Bedrock',
    example: 'context_management: Extra inputs are not permitted',
  },
  {
    cause: 'fixed-value',
    says: [/only (the default|[\d.]+ is)/],
    host: 'Moonshot',
    example: 'invalid temperature: only 1 is allowed for this model',
  },
  {
    cause: 'fixed-value',
    says: [/is deprecated for this model/],
    host: 'Anthropic',
    example: '`temperature` is deprecated for this model.',
  },
  {
    cause: 'bad-value',
    says: [/\b(when|while|unless|together|both|if)\b|with (thinking|reasoning|tools)/],
    host: 'Anthropic',
    example: '`temperature` and `top_p` cannot both be specified for this model.',
  },
  {
    cause: 'cap-too-high',
    says: [CAP, /\d{3}/],
    unless: MOVING_LIMIT,
    host: 'Alibaba',
    example: '<400> InternalError.Algo.InvalidParameter: Range of max_tokens should be [1, 8192]',
  },
  {
    cause: 'cap-too-low',
    says: [CAP, /higher|minimum|at least|greater than/],
    host: 'OpenAI',
    example:
      'Could not finish the message because max_tokens or model output limit was reached. Please try again with higher max_tokens.',
  },
  {
    cause: 'effort',
    says: [/(?<!best.)effort|(reasoning|think|thinking)[_ ]?(value|level)|valid levels/],
    unless: TOOL_CHOICE,
    host: 'xAI',
    example: 'Model grok-4.20-0309-reasoning does not support parameter reasoningEffort.',
  },
  {
    cause: 'no-thinking',
    says: [/(not|n't) support (thinking|reasoning)\b(?! mode|\.\w)/],
    host: 'Ollama',
    example: '"tiny" does not support thinking',
  },
  {
    cause: 'no-encrypted-reasoning',
    says: [/encrypted[_ ]content\W{0,2} is not supported/],
    host: 'OpenAI',
    example: 'Encrypted content is not supported with this model.',
  },
  {
    cause: 'no-reasoning-summary',
    says: [/reasoning[. _]summar/],
    host: 'OpenAI',
    example: 'Your organization must be verified to generate reasoning summaries.',
  },
  {
    cause: 'beta',
    says: [/anthropic.beta/],
    host: 'Vertex',
    example: 'Unexpected value(s) `prompt-caching-scope-2026-01-05` for the `anthropic-beta` header',
  },
  { cause: 'beta', says: [/beta (flag|header)/], host: 'Bedrock', example: 'invalid beta flag' },
  {
    cause: 'no-output-format',
    says: [
      /response.format type is unavailable|not support\W{1,3}(response.format|json_schema|structured output)/,
    ],
    host: 'DeepSeek',
    example: 'This response_format type is unavailable now',
  },
  {
    cause: 'grammar-schema',
    says: [/\bgrammar\b|number of repetitions|pattern must start|unrecognized schema|schema conversion/],
    host: 'llama.cpp',
    example: 'Failed to initialize samplers: failed to parse grammar',
  },
  {
    cause: 'grammar-schema',
    says: [/cannot unmarshal bool/],
    host: 'Ollama',
    example: 'json: cannot unmarshal bool into Go struct field',
  },
  {
    cause: 'typed-schema',
    says: [/flavou?red json schema/],
    host: 'Moonshot',
    example: 'tools.function.parameters is not a valid moonshot flavored json schema',
  },
  {
    cause: 'tool-description',
    says: [/tooldescription/],
    host: 'NVIDIA NIM',
    example: '1 validation error for ToolDescription\ndescription\n  Input should be a valid string',
  },
  {
    cause: 'named-tool-choice',
    says: [TOOL_CHOICE, /\b(object|string|named|required)\b|\bspecifi/],
    unless: /thinking|not match|not found|unknown (tool|function)/,
    host: 'LM Studio',
    example: "Invalid tool_choice type: 'object'.",
  },
  {
    cause: 'forced-tool',
    says: [TOOL_CHOICE, /thinking|reason(er|ing)/],
    host: 'Alibaba',
    example: 'The tool_choice parameter does not support being set to required or object in thinking mode',
  },
];
