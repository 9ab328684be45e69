import * as vscode from 'vscode';
import type { EngineSettings } from '../../workspace/engine/settings.js';

export const SECTION = 'maieutic.model';

/** An empty `name` means the default model, or the server's only one. An editor's model is `vendor/id`. */
export type ModelChoice =
  | { readonly source: 'embedded' | 'editor'; readonly name: string }
  | { readonly source: 'server'; readonly name: string; readonly baseUrl: string };

export function readChoice(): ModelChoice | undefined {
  const name = userText('name');
  const baseUrl = userText('baseUrl');
  // Someone who fills in an address by hand has chosen.
  const source = userText('source') || (baseUrl && 'server');
  if (source === 'server') return { source, name, baseUrl };
  return source === 'embedded' || source === 'editor' ? { source, name } : undefined;
}

export async function saveChoice(choice: ModelChoice): Promise<void> {
  const values = {
    name: choice.name,
    baseUrl: 'baseUrl' in choice ? choice.baseUrl : '',
    source: choice.source,
  };
  for (const [key, value] of Object.entries(values)) {
    await vscode.workspace
      .getConfiguration(SECTION)
      .update(key, value || undefined, vscode.ConfigurationTarget.Global);
  }
}

export function readLimits(): Pick<EngineSettings, 'timeoutSeconds' | 'concurrency' | 'cache'> {
  return {
    timeoutSeconds: userCount('timeoutSeconds'),
    concurrency: userCount('concurrency'),
    cache: userValue('cache') !== false,
  };
}

/** A workspace must not decide where text goes or which file is loaded, so its values are never looked at. */
function userValue(key: string): unknown {
  return vscode.workspace.getConfiguration(SECTION).inspect(key)?.globalValue;
}

function userText(key: string): string {
  const value = userValue(key);
  return typeof value === 'string' ? value.trim() : '';
}

function userCount(key: string): number | undefined {
  const value = userValue(key);
  return typeof value === 'number' && value >= 1 ? Math.floor(value) : undefined;
}
