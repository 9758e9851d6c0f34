import type { Row } from './row.ts';

/** The word alone, and not a part of a name such as `generate_image` or `gpt-4-vision`. */
const IMAGE = /(?<![\w-])(images?|image_url|input_image)(?![\w-])/;
/** The host blames one file, so the model may well take others. */
const ONE_FILE =
  /corrupt|decod|download|fetch|too (large|big|small)|\bsize|bytes|\d ?[km]i?b|pixel|dimension|resolution|width|\bformat|mime|media.type|base64|animated|\b(gif|webp|png|jpe?g|svg|bmp|tiff|heic)\b|\burls?\b|valid (image|pdf)|not valid|uploaded|(process|load|pars|read|identify)\w* (the |input |this )?(image|pdf)\b|safety|policy|moderat|inappropriate|encrypt|password|protected|pages|(images?|pdfs?|documents?) (that|which|without|larger|smaller|over|of|with (?!this|the))|transparen|\balpha\b|cmyk|(assistant|tool|system)\W{1,3}(role|message)|role\W{1,3}(assistant|tool|system)/;
const PDF = /\b(pdfs?|documents?|file)\b/;

/** Causes in the history of a request and in its files. */
export const CONTENT_ROWS: readonly Row[] = [
  {
    cause: 'late-system',
    says: [
      /system (message|role|prompt).{0,40}(beginning|first|start)|role\W{1,3}(system|developer)\W{1,3}after/,
    ],
    host: "Qwen's template",
    example: 'System message must be at the beginning.',
  },
  {
    cause: 'late-system',
    says: [/input should be 'user' or 'assistant'/],
    host: 'vLLM',
    example:
      "1 validation error:\n  {'type': 'literal_error', 'loc': ('body', 'messages', 1, 'role'), 'msg': \"Input should be 'user' or 'assistant'\", 'input': 'system'}",
  },
  {
    cause: 'strict-turns',
    says: [/(must|should|have to|needs? to) alternate|alternating/],
    host: "Mistral's template",
    status: 500,
    example: 'Conversation roles must alternate user/assistant/user/assistant/...',
  },
  {
    cause: 'strict-turns',
    says: [/role\W{1,3}user\W{1,3}after (role\W{1,3})?\W?tool/],
    host: 'Mistral',
    example: "Unexpected role 'user' after role 'tool'",
  },
  {
    cause: 'strict-turns',
    says: [/(successive|consecutive) (user|assistant|messages)/],
    host: 'DeepSeek',
    example:
      'deepseek-reasoner does not support successive user or assistant messages (messages[1] and messages[2] in your input).',
  },
  {
    cause: 'strict-turns',
    says: [/tool result.{0,40}in the same turn/],
    host: 'Bedrock',
    example: 'Conversation blocks and tool result blocks cannot be provided in the same turn.',
  },
  {
    cause: 'call-id',
    says: [/call id.{0,120}length (of )?9\b/],
    host: 'Mistral',
    example: 'Tool call id was toolu_01 but must be a-z, A-Z, 0-9, with a length of 9.',
  },
  {
    cause: 'empty-content',
    says: [/(content|text).{0,80}(non-?empty|(not be|n't be|is) (empty|blank))/],
    host: 'Bedrock',
    example: 'messages: text content blocks must be non-empty',
  },
  {
    cause: 'reasoning-wanted',
    says: [/(reasoning_content|thinking).{0,60}passed back/],
    host: 'DeepSeek',
    example: 'The `content[].thinking` in the thinking mode must be passed back to the API.',
  },
  {
    cause: 'reasoning-wanted',
    says: [/reasoning_content\W{1,3}is (missing|required)/],
    host: 'Moonshot',
    example: 'thinking is enabled but reasoning_content is missing in assistant tool call message at index 3',
  },
  {
    cause: 'earlier-reasoning',
    says: [/signature|redacted_thinking|different conversation|thinking.{0,80}cannot be modified/],
    host: 'Anthropic',
    example: 'messages.1.content.0: Invalid `signature` in `thinking` block',
  },
  {
    cause: 'earlier-reasoning',
    says: [/encrypted[_ ]content|'rs_|of type 'reasoning'/],
    host: 'OpenAI',
    status: 404,
    example: "Item with id 'rs_1' not found. Items are not persisted when `store` is set to false.",
  },
  {
    cause: 'no-images',
    says: [
      /(not|n't|cannot|no endpoints found that) (currently )?(support|accept|take|allow|handle|have)\w*\W{1,3}(\w+\W){0,3}?(images?|image_url|input_image|vision|multi-?modal)\b/,
    ],
    unless: ONE_FILE,
    host: 'OpenRouter',
    status: 404,
    example: 'No endpoints found that support image input',
  },
  {
    cause: 'no-images',
    says: [
      /(?<![\w-])(images?|image_url|vision|multi-?modal)\W{1,3}(\w+\W{1,2}){0,3}?((not|n't) (currently |yet )?(supported|enabled|allowed)|only supported)/,
    ],
    unless: ONE_FILE,
    host: 'OpenAI',
    example: 'Invalid content type. image_url is only supported by certain models.',
  },
  {
    cause: 'no-images',
    says: [
      /(unknown|unsupported|invalid|unexpected) (\w+ ){0,3}(variant|type|value|tag)\W{1,4}(image_url|input_image|image)\b/,
    ],
    unless: ONE_FILE,
    host: 'DeepSeek',
    example: 'messages[0]: unknown variant `image_url`, expected `text`',
  },
  {
    cause: 'no-images',
    says: [/not an? (vision|multi-?modal)|at most 0 image|text-only/],
    host: 'vLLM',
    example: 'deepseek-ai/DeepSeek-V4-Pro is not a multimodal model',
  },
  {
    cause: 'no-images',
    says: [/missing data required for image/],
    host: 'Ollama',
    status: 500,
    example: 'this model is missing data required for image input',
  },
  {
    cause: 'no-images',
    says: [/content must be a string/],
    unless: ONE_FILE,
    host: 'Groq',
    example: 'messages[1].content must be a string',
  },
  {
    cause: 'too-many-images',
    says: [
      IMAGE,
      /too (many|much)|only (one|a single|\d+) image|at most|up to|more than|number of (input )?images/,
    ],
    // Anthropic counts the pages of documents against the same limit, and those stay.
    unless: /bytes|\d ?[km]i?b|pixel|dimension|tokens|[1-9]\d* document pages/,
    host: 'vLLM',
    example: 'At most 1 image(s) may be provided in one prompt.',
  },
  {
    cause: 'bad-image',
    says: [IMAGE, ONE_FILE],
    host: 'OpenAI',
    example: 'You uploaded an unsupported image. Please make sure your image is valid.',
  },
  {
    cause: 'no-pdf',
    says: [/(not|n't) support\w* (pdfs?|documents?|file input)\b/],
    unless: ONE_FILE,
    host: 'Bedrock',
    example: "This model doesn't support documents.",
  },
  {
    cause: 'no-pdf',
    says: [
      /(unknown|unsupported|invalid|unexpected) (\w+ ){0,3}(variant|type|value|tag)\W{1,4}(document|input_file|file)\b/,
    ],
    unless: ONE_FILE,
    host: 'Alibaba',
    example: "Invalid value: file. Supported values are: 'text','image_url','video_url' and 'video'.",
  },
  {
    cause: 'bad-pdf',
    says: [PDF, ONE_FILE],
    host: 'Anthropic',
    example: 'messages.0.content.0.pdf.source.base64.data: The PDF specified is password protected.',
  },
];
