import { capture } from '@turnout/capture';
import { inspector } from '@turnout/inspector';
import { ledger } from '@turnout/ledger';
import { passthrough } from '@turnout/passthrough';
import { telemetry } from '@turnout/telemetry';

/** The config's top-level keys that are `true`, `false` or a factory's options. */
export const PIECES = { passthrough, inspector, ledger, telemetry, capture };
