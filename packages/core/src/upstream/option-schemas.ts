import {
  effortSchema,
  loggerSchema,
  millisecondsSchema,
  modelsSchema,
  positiveInteger,
  secretSchema,
} from '../options/options.ts';
import { baseUrlSchema, envNameSchema, providerEntries } from './provider-options.ts';

/** Valibot schemas for the options that many plugins have. Their errors never quote a secret. */
export const schemas = {
  /** The entries of `ProviderOptions`, to spread among a provider's own. */
  provider: providerEntries,
  /** The optional `models` filter of a middleware. */
  models: modelsSchema,
  baseUrl: baseUrlSchema,
  envName: envNameSchema,
  secret: secretSchema,
  effort: effortSchema,
  logger: loggerSchema,
  milliseconds: millisecondsSchema,
  positiveInteger,
} as const;
