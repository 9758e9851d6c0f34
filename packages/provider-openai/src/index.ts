export { type OpenaiChatOptions, openaiChat } from './chat/openai-chat.ts';
export { type CodexOptions, codex } from './codex/codex.ts';
export { ollamaAware } from './ollama/ollama-aware.ts';
export { type OpenaiResponsesOptions, openaiResponses } from './responses/openai-responses.ts';
