export type { SseEvent } from './read-reply.ts';
