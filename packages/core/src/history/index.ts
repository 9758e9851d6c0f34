// The exports of this folder that are part of the kit.
export { isBlank, isThinking, mapBlocks, mapChanged, systemReminder, withoutBlocks } from './blocks.ts';
export { forClaude, loopLacksThinking, serverToolId } from './for-claude.ts';
export {
  fitMedia,
  leaveOut,
  mediaId,
  mediaIn,
  placeholder,
} from './media.ts';
export { mayCallTools, outputSchemaOf, withSchemaShown } from './output-format.ts';
export { type Turn as PairedTurn, pairedTurns } from './paired-turns.ts';
export { joinText, type Piece, piecesOf, resultPieces, type Senses, sensesOf } from './pieces.ts';
export { shortName } from './tool-names.ts';
export { fingerprint } from './fingerprint.ts';
export { type HistoryMeter, historyMeter } from './history-meter.ts';
export { cutAtSummary, summaryBlock } from './summary.ts';
