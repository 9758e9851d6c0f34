// What this folder gives to the kit.
export { CallArguments } from './call-arguments.ts';
