import * as vscode from 'vscode';
import type { LookupSettings } from '../../workspace/lookup/settings.js';

/** All have machine scope, so a workspace cannot set them. */
export const lookupSection = (): vscode.WorkspaceConfiguration =>
  vscode.workspace.getConfiguration('maieutic.lookup');

export function readLookupSettings(): Required<LookupSettings> {
  const list = (name: string): string[] =>
    [lookupSection().get(name) ?? []].flat().map(String).filter(Boolean);
  return {
    addresses: list('online'),
    sources: list('zimFiles'),
    contact: String(lookupSection().get('contact') ?? '').trim(),
    cache: vscode.workspace.getConfiguration('maieutic.model').get('cache') !== false,
  };
}

export function maySuggestLookup(): boolean {
  const { addresses, sources } = readLookupSettings();
  return addresses.length + sources.length === 0 && lookupSection().get('suggest') !== false;
}
