import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { statSync } from 'node:fs';
import { homedir } from 'node:os';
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
import { findProjectRoot, loadProject } from '../../workspace/project/project.js';
import { readTextFile } from '../../system/text-file.js';
import { describeFailure, MaieuticError } from '../../core/errors.js';
import { isInside } from '../../system/paths.js';
import { openEngine } from '../engine.js';
import { EXIT } from '../exit.js';
import type { McpOptions } from './options.js';

/** Serves until the client closes standard input. */
export async function run(options: McpOptions, signal: AbortSignal): Promise<number> {
  const root = rootFrom(options.root);
  const named = options.source?.map((path) => resolve(path)) ?? [];
  const evidence = openEvidence({ root, sources: [...named, ...(await loadProject(root)).sources] });
  const engine = await openEngine(options);

  const answer = async (work: (workspace: AgentWorkspace) => Promise<object>): Promise<CallToolResult> => {
    try {
      // An agent edits files between its calls.
      evidence.update(root);
      const result = await work({
        engine,
        open: { project: await loadProject(root), evidence },
        check: { method: options.method },
        facts: await readFacts(root),
        read: async (path) => readDocument(path, await readTextFile(path)),
      });
      return { content: [{ type: 'text', text: JSON.stringify(result) }] };
    } catch (error) {
      return { content: [{ type: 'text', text: describeFailure(error).message }], isError: true };
    }
  };

  const server = new McpServer({ name: manifest.name, version: manifest.version });
  server.registerTool('check', { ...described('maieutic_check'), inputSchema: checkInput }, (input, call) =>
    answer((workspace) => checkForAgent(input, workspace, call.signal)),
  );
  server.registerTool(
    'review',
    { ...described('maieutic_review'), inputSchema: reviewInput },
    (input, call) => {
      const progressToken = call._meta?.progressToken;
      let told = 0;
      const onProgress: AgentWorkspace['onProgress'] = ({ done, total }) => {
        if (progressToken === undefined || done <= told) return;
        told = done;
        void call.sendNotification({
          method: 'notifications/progress',
          params: { progressToken, progress: done, total },
        });
      };
      return answer((workspace) => reviewForAgent(input, { ...workspace, onProgress }, call.signal));
    },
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
  if (named === undefined && isInside(root, homedir())) {
    throw new MaieuticError('usage', `${root} is too broad to be a project. Name one with --root.`);
  }
  return root;
}
