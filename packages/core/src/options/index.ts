// The exports of this folder that are part of the kit.
export { checkOptions, OptionsError, optionsSchema } from './options.ts';
