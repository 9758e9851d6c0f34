export { type OverflowRewriterOptions, overflowRewriter } from './overflow-rewriter.ts';
