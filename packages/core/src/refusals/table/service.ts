import type { Row } from './row.ts';

/** Such a message is about a part of the request, and may repeat a caller's words without quotation marks. */
const ABOUT_REQUEST =
  /\b(messages|input|tools|system)[.[]\d|schema|\binput\W{1,2}[:=]|(invalid|unknown|unsupported) (value|field|variant|tool|function)/;

/** What a plan allows in a period. A rate limit is not among these, since it passes by itself within a minute. */
const ALLOWANCE = '(quota|free tier|(usage|spend|spending|session|daily|weekly|monthly|key|credit).limit)';

/** Causes in the account or the service. These rows read the error's codes too, and nothing that it quotes. */
export const SERVICE_ROWS: readonly Row[] = [
  {
    cause: 'no-credit',
    says: [
      /(insufficient|not enough|out of|n't have any|no remaining|exhausted|overdue|used all)[ _](account |available |your |user_)?(balance|credits?|funds|quota)/,
    ],
    unless: ABOUT_REQUEST,
    host: 'xAI',
    status: 403,
    example: 'Your team has either used all available credits or reached its monthly spending limit.',
  },
  {
    cause: 'no-credit',
    says: [
      /(balance|credits?) (is |are |has been )?(too low|insufficient|exhausted|depleted)|out of extra usage/,
    ],
    unless: ABOUT_REQUEST,
    host: 'Anthropic',
    example: 'Your credit balance is too low to access the Anthropic API.',
  },
  {
    cause: 'no-credit',
    says: [new RegExp(`\\b(reached|exceeded|hit) [^.]{0,40}${ALLOWANCE}`)],
    unless: ABOUT_REQUEST,
    host: 'Kimi',
    status: 403,
    code: 'access_terminated_error',
    example:
      "You've reached your usage limit for this billing cycle. Your quota will be refreshed in the next cycle.",
  },
  {
    cause: 'no-credit',
    says: [/budget has been exceeded/],
    unless: ABOUT_REQUEST,
    host: 'LiteLLM',
    example: 'Budget has been exceeded! Current cost: 5.1, Max budget: 5.0',
  },
  {
    cause: 'no-credit',
    says: [/\b(plan|package|subscription|trial) (has |is )?expired/],
    unless: ABOUT_REQUEST,
    host: 'Z.ai',
    status: 429,
    example: 'Your GLM Coding Plan package has expired and is temporarily unavailable.',
  },
  {
    cause: 'no-credit',
    says: [/arrearage|in good standing/],
    unless: ABOUT_REQUEST,
    host: 'Alibaba',
    example: 'Access denied, please make sure your account is in good standing.',
  },
  {
    cause: 'no-credit',
    says: [/(余额|额度)不足|欠费/],
    unless: ABOUT_REQUEST,
    host: 'New API',
    status: 403,
    example: '用户额度不足, 剩余额度: ¥-0.136964',
  },
  {
    cause: 'no-credit',
    says: [/billing_(hard_limit|not_active)/],
    host: 'OpenAI',
    code: 'billing_hard_limit_reached',
    example: 'Billing hard limit has been reached',
  },
  {
    cause: 'no-credit',
    says: [new RegExp(`${ALLOWANCE}.{0,30}(exhausted|exceeded|reached|used up)`)],
    unless: ABOUT_REQUEST,
    host: 'Alibaba',
    status: 403,
    example: 'The free tier of the model has been exhausted.',
  },
  {
    cause: 'too-costly',
    says: [/can only afford|prompt tokens limit exceeded/],
    host: 'OpenRouter',
    status: 402,
    example:
      'This request requires more credits, or fewer max_tokens. You requested up to 32000 tokens, but can only afford 27342.',
  },
  {
    cause: 'rate-limit',
    says: [/^rate[ _]?limit|too many requests/m],
    host: 'Foundry',
    status: 429,
    code: 'RateLimitReached',
    example: 'Please wait 23 seconds before retrying.',
  },
  {
    cause: 'rate-limit',
    says: [/^too many tokens(, please wait| per day)|^rate exceeded/m],
    host: 'Bedrock',
    status: 429,
    example: 'Too many tokens, please wait before trying again.',
  },
  {
    cause: 'above-rate-limit',
    says: [/^request too large.{0,200}tokens per/m],
    host: 'Groq',
    status: 413,
    code: 'rate_limit_exceeded',
    example:
      'Request too large for model `llama-3.1-70b-versatile` in organization `org_1` on tokens per minute (TPM): Limit 6000, Requested 14368, please reduce your message size and try again.',
  },
  {
    cause: 'bad-key',
    says: [/^(invalid api key|login fail)/m],
    host: 'MiniMax',
    status: 401,
    example: "login fail: Please carry the API secret key in the 'Authorization' field of the request header",
  },
  {
    cause: 'bad-key',
    says: [/^the security token included in the request is (expired|invalid)/m],
    host: 'Bedrock',
    status: 403,
    example: 'The security token included in the request is expired',
  },
  {
    cause: 'bad-key',
    says: [/^api key not valid/m],
    host: 'Gemini',
    example: 'API key not valid. Please pass a valid API key.',
  },
  {
    cause: 'outage',
    says: [/there are no healthy deployments/],
    unless: ABOUT_REQUEST,
    host: 'LiteLLM',
    example:
      'litellm.BadRequestError: You passed in model=glm-5.1. There are no healthy deployments for this model',
  },
  {
    cause: 'outage',
    says: [/^the model has crashed/m],
    host: 'LM Studio',
    example: 'The model has crashed without additional information. (Exit code: null)',
  },
  {
    cause: 'outage',
    says: [/^(function [^:\n]{0,60}: )?\w+ function cannot be invoked/m],
    host: 'NVIDIA NIM',
    example: "Function id '00000000-0000-4000-8000-000000000000': DEGRADED function cannot be invoked",
  },
  {
    cause: 'outage',
    // "Model is unavailable in your region" is no outage, so the sentence must end here.
    says: [
      /^(the )?(model|service|server|engine) (is )?(currently |temporarily )?(unavailable|overloaded)([.,!]|$)/m,
    ],
    host: 'OpenCode Zen',
    example: 'Model is unavailable.',
  },
  {
    cause: 'no-model',
    says: [/model identifier is invalid|on-demand throughput/],
    host: 'Bedrock',
    example: 'The provided model identifier is invalid.',
  },
  {
    cause: 'no-model',
    says: [/model is not supported when|model[ _]+not[ _]found/],
    host: 'Codex',
    example: "The 'gpt-5' model is not supported when using Codex with a ChatGPT account.",
  },
  {
    cause: 'no-tools',
    says: [/does not support tools\W*$/],
    host: 'Ollama',
    example: 'registry.ollama.ai/library/tiny:latest does not support tools',
  },
  {
    cause: 'flagged',
    says: [/(input|prompt|content|request) (was |is |has been )?flagged|\bmoderation\b/],
    host: 'OpenRouter',
    status: 403,
    example: 'This model requires moderation. Your input was flagged for "harassment".',
  },
  {
    cause: 'flagged',
    says: [/content[ _](filter|management policy|policy)/],
    host: 'Azure',
    code: 'content_filter',
    example:
      "The response was filtered due to the prompt triggering Azure OpenAI's content management policy.",
  },
  {
    cause: 'flagged',
    says: [/for safety reasons|moderation_blocked/],
    host: 'OpenAI',
    code: 'invalid_prompt',
    example: "Invalid prompt: we've limited access to this content for safety reasons.",
  },
  {
    cause: 'flagged',
    says: [/violat\w+ (\w+ ){0,2}(guidelines|polic)/],
    host: 'xAI',
    status: 403,
    example: 'Content violates usage guidelines. Model: grok-4-0709, Failed check: SAFETY_CHECK_TYPE_BIO',
  },
  {
    cause: 'flagged',
    says: [/(unsafe|sensitive) content/],
    host: 'Z.ai',
    example: 'System detected potentially unsafe or sensitive content in input or generation.',
  },
  { cause: 'flagged', says: [/content exists risk/], host: 'DeepSeek', example: 'Content Exists Risk' },
  {
    cause: 'flagged',
    says: [/inappropriate content/],
    host: 'Alibaba',
    example:
      '<400> InternalError.Algo.DataInspectionFailed: Input text data may contain inappropriate content.',
  },
];
