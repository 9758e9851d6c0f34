import { blocksOf, type ContentBlock, GatewayError, type MessagesRequest } from '@turnout/core';
import { lenient } from '@turnout/core/kit';

/** The server tools that neither Bedrock nor Vertex runs. */
const LACKING_TOOL = /^(web_fetch|code_execution|mcp_toolset|advisor)/;

function unsupported(path: string, what: string): GatewayError {
  const message = `${path}: the cloud that serves this model has no ${what}. Use another model for it.`;
  return new GatewayError(400, message, { code: 'unsupported' });
}

/** The kind of source, `url` or `file`, that only Anthropic's own API can fetch. */
function remoteSourceIn(block: ContentBlock): string | undefined {
  if (block.type === 'tool_result' && Array.isArray(block.content)) {
    return block.content.map(remoteSourceIn).find(Boolean);
  }
  const type = lenient.string(lenient.record(block.source).type);
  return type === 'url' || type === 'file' ? type : undefined;
}

/**
 * Refuses locally what Bedrock and Vertex lack, since their own refusal would start a useless trial. Foundry's features
 * depend on the deployment, so its own refusal stands.
 */
export function refuseWhatCloudLacks(request: MessagesRequest, cloud: string): void {
  if ((request.inference_geo ?? 'global') !== 'global') {
    throw unsupported('inference_geo', 'choice of region for one request');
  }
  if (cloud === 'foundry') return;
  if (lenient.records(request.mcp_servers).length > 0) throw unsupported('mcp_servers', 'MCP connector');
  for (const [index, { type }] of (request.tools ?? []).entries()) {
    const tool = LACKING_TOOL.exec(type ?? '')?.[1];
    if (tool) throw unsupported(`tools.${index}`, `${tool} tool`);
  }
  for (const [index, { content }] of request.messages.entries()) {
    const source = blocksOf(content).map(remoteSourceIn).find(Boolean);
    if (source) throw unsupported(`messages.${index}`, `${source} sources, and needs base64`);
  }
}
