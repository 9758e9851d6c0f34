// What this folder gives to the kit.
export { forClaude, serverToolId } from './for-claude.ts';
export { type Turn as PairedTurn, pairedTurns } from './paired-turns.ts';
export { joinText, type Piece, piecesOf, resultPieces, type Senses } from './pieces.ts';
export { shortName } from './tool-names.ts';
