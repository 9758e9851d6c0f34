# A team's gateway. docs/team.md and docs/reference/routing.md explain its keys.
# Set the variables that it names, then: turnout serve --config examples/team/turnout.config.yaml

auth:
  tokenEnv: TURNOUT_TOKEN # the operator's
  callers:
    ann: { tokenEnv: ANN_TOKEN, admin: true }
    bob: { tokenEnv: BOB_TOKEN }
    ci: { tokenEnv: CI_TOKEN, models: [gpt-*], budget: { limit: 20, per: day } }

providers:
  openai:
    { plugin: openai-responses, baseUrl: https://api.openai.com/v1, apiKeyEnv: [OPENAI_KEY_A, OPENAI_KEY_B] }
  eu: { plugin: openai-responses, baseUrl: https://eu.api.openai.com/v1, apiKeyEnv: OPENAI_KEY_EU }
  local: { plugin: openai-chat, preset: llama.cpp, baseUrl: http://127.0.0.1:8080/v1 }

# Claude is paid for with the company's key, so nobody needs a key of their own.
passthrough: { baseUrl: https://api.anthropic.com, apiKeyEnv: COMPANY_ANTHROPIC_KEY }

routes:
  # Subagents run on the team's own server, unless they have a picture to look at.
  - { model: claude-*, when: { subagent: true, images: false }, provider: local, upstreamModel: qwen3 }
  - model: claude-*
    provider: passthrough
    fallbacks: [{ provider: openai, upstreamModel: gpt-5.6-sol }]
  - { model: gpt-*, provider: [openai, { provider: eu, weight: 2 }] }

# Hosted models have built-in prices. A local one is unpriced until it is named here.
prices:
  qwen3: { input: 0, output: 0 }

# SQLite, in turnout.db. For replicas, add `urlEnv: DATABASE_URL` with a postgres:// URL in it.
ledger:
  budget: { limit: 200, per: month } # for each caller with none of its own

telemetry: true
log: { level: info, format: json }
