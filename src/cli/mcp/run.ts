import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { CallToolResult, ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { finished } from 'node:stream/promises';
import manifest from '../../../package.json' with { type: 'json' };
import { readDocument } from '../../documents/read.js';
import {
  checkForAgent,
  checkInput,
  reviewForAgent,
  reviewInput,
  type AgentWorkspace,
} from '../../agents/tools.js';
import { openEvidence } from '../../workspace/evidence/project-evidence.js';
import { readFacts } from '../../workspace/facts/read.js';
import { findProjectRoot, isTooBroad, loadProject } from '../../workspace/project/project.js';
import { readTextFile } from '../../workspace/text-file.js';
import { describeFailure, MaieuticError } from '../../core/errors.js';
import { openEngine } from '../engine.js';
import { EXIT } from '../exit.js';
import { lookupFrom, onLookupMissed } from '../lookup.js';
import { linksFrom } from '../options.js';
import { downloadActivity } from '../progress.js';
import type { McpOptions } from './options.js';
import { CallProgress } from './progress.js';

type Call = RequestHandlerExtra<ServerRequest, ServerNotification>;

/** Serves until the client closes standard input. */
export async function run(options: McpOptions, signal: AbortSignal): Promise<number> {
  const root = rootFrom(options.root);
  const named = options.source?.map((path) => resolve(path)) ?? [];
  const sources = [...named, ...(await loadProject(root)).sources];
  const lookup = await lookupFrom(options, sources, signal);
  const evidence = openEvidence({ root, sources, links: linksFrom(options) });
  const calls = new Set<CallProgress>();
  const engine = await openEngine(options, (download) => {
    for (const call of calls)
      call.describe(`${downloadActivity(download)}: ${Math.floor(download.fraction * 100)}%`);
  });

  const answer = async (
    call: Call,
    work: (workspace: AgentWorkspace) => Promise<object>,
  ): Promise<CallToolResult> => {
    const progress = progressOf(call);
    calls.add(progress);
    try {
      // An agent edits files between its calls.
      evidence.update(root);
      const result = await work({
        engine,
        lookup,
        onLookupMissed,
        open: { project: await loadProject(root), evidence },
        check: { method: options.method, shareEvidence: options.shareEvidence },
        facts: await readFacts(options.root ? root : process.cwd()),
        onProgress: ({ done, total }) => progress.count(done, total),
        read: async (path) => readDocument(path, await readTextFile(path)),
      });
      return { content: [{ type: 'text', text: JSON.stringify(result) }] };
    } catch (error) {
      return { content: [{ type: 'text', text: describeFailure(error).message }], isError: true };
    } finally {
      progress.stop();
      calls.delete(progress);
    }
  };

  const server = new McpServer({ name: manifest.name, version: manifest.version });
  server.registerTool('check', { ...described('maieutic_check'), inputSchema: checkInput }, (input, call) =>
    answer(call, (workspace) => checkForAgent(input, workspace, call.signal)),
  );
  server.registerTool(
    'review',
    { ...described('maieutic_review'), inputSchema: reviewInput },
    (input, call) => answer(call, (workspace) => reviewForAgent(input, workspace, call.signal)),
  );

  try {
    await server.connect(new StdioServerTransport());
    await finished(process.stdin, { signal });
    return EXIT.clean;
  } finally {
    await server.close();
    evidence.dispose();
    engine.dispose();
  }
}

/** A client that gave no token has not asked for progress, and may get none. */
function progressOf({ _meta, sendNotification }: Call): CallProgress {
  const progressToken = _meta?.progressToken;
  return new CallProgress((progress) => {
    if (progressToken === undefined) return;
    // If the client has gone, the end of standard input stops the server.
    sendNotification({ method: 'notifications/progress', params: { progressToken, ...progress } }).catch(
      () => undefined,
    );
  });
}

/** The editor's manifest describes the same two tools. */
function described(name: string): {
  title?: string;
  description?: string;
  annotations: { readOnlyHint: true };
} {
  const tool = manifest.contributes.languageModelTools.find((candidate) => candidate.name === name);
  return {
    title: tool?.displayName,
    description: tool?.modelDescription,
    annotations: { readOnlyHint: true },
  };
}

function rootFrom(named: string | undefined): string {
  const root = named === undefined ? (findProjectRoot(process.cwd()) ?? process.cwd()) : resolve(named);
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new MaieuticError('usage', `${root} is not a folder. Name the project with --root.`);
  }
  // Some clients start their servers in the home folder, or at the top of the disk.
  if (named === undefined && isTooBroad(root)) {
    throw new MaieuticError('usage', `${root} is too broad to be a project. Name one with --root.`);
  }
  return root;
}
