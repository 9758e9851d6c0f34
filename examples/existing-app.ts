import express, { type Express } from 'express';
import {
  attributionStripper,
  countTokens,
  effortMapper,
  gateway,
  openaiResponses,
  overflowRewriter,
  passthrough,
  requireToken,
} from 'turnout';

export interface Settings {
  /** What clients must send to use the gateway. */
  token: string;
  openai?: { baseUrl?: string; apiKey?: string };
  anthropicUrl?: string;
}

/** An app with routes of its own, and a gateway under /llm: gpt-* goes to OpenAI, and Claude to Anthropic. */
export function createApp({ token, openai, anthropicUrl }: Settings): Express {
  const app = express();

  // Before the app's JSON parser, whose limit of 100 KB a long conversation would pass.
  app.use(
    '/llm',
    requireToken({ token }),
    gateway({
      routes: [{ model: 'gpt-*', provider: openaiResponses(openai) }],
      use: [attributionStripper(), effortMapper(), overflowRewriter(), countTokens()],
    }),
    passthrough({ baseUrl: anthropicUrl }),
  );

  app.use(express.json());
  app.post('/notes', (req, res) => void res.status(201).json({ saved: req.body as unknown }));
  return app;
}
