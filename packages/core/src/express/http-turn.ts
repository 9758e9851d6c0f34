export { knownTurn, type Turn as HttpTurn, turnOf } from '../engine/turn.ts';
