// What this folder gives to the kit.
export { checkOptions, OptionsError, optionsSchema } from './options.ts';
