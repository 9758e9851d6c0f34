export { openaiEndpoints } from './openai-endpoints.ts';
