// One claim at a time through MCP, which keeps the models loaded, with no cached answers.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { inScratchFolder, programOf, seconds, WARM_UP, type Ratio, type Setup } from './measure.js';

export async function* measure({ release, claims }: Setup): AsyncGenerator<Ratio> {
  const ours = await meanSeconds(claims, 'maieutic');
  const what = 'A claim';
  if (release)
    yield { what, against: 'The release', ours, theirs: await meanSeconds(claims, 'maieutic', release) };
  yield { what, against: '`self-consistency`', ours, theirs: await meanSeconds(claims, 'self-consistency') };
}

function meanSeconds(claims: readonly string[], method: string, release?: string): Promise<number> {
  return inScratchFolder({}, async (root) => {
    const { cli, env } = programOf(release);
    const args = [cli, 'mcp', '--root', root, '--method', method, '--no-cache'];
    const client = new Client({ name: 'benchmark', version: '1' });
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
    const check = async (claim: string): Promise<void> => {
      const call = { name: 'check', arguments: { claim } };
      const { isError, content } = await client.callTool(call, undefined, { timeout: 3_600_000 });
      if (isError) throw new Error(JSON.stringify(content));
    };
    try {
      await check(WARM_UP);
      let total = 0;
      for (const claim of claims) total += await seconds(() => check(claim));
      return total / claims.length;
    } finally {
      await client.close();
    }
  });
}
