export { type ContextAwarenessOptions, contextAwareness } from './context-awareness.ts';
export { type WindowGuardOptions, windowGuard } from './window-guard.ts';
