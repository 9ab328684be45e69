import * as vscode from 'vscode';
import { openLookup, type Lookup } from '../../workspace/lookup/lookup.js';
import { isZim } from '../../workspace/lookup/settings.js';
import type { PipelineOptions } from '../../workspace/pipeline.js';
import type { Project } from '../../workspace/project/project.js';
import type { Host } from '../host.js';
import { maySuggestLookup, readLookupSettings } from './settings.js';

const SUGGESTED = 'lookupSuggested';

/** Kept between checks, with the articles that it has read and its count of requests. */
let latest: { readonly key: string; readonly lookup: Lookup | undefined } | undefined;

/** A project may add ZIM files, and nothing that sends. */
export async function lookupOptions(
  host: Host,
  project: Project | undefined,
  signal: AbortSignal,
): Promise<Pick<PipelineOptions, 'lookup' | 'onLookupMissed'>> {
  const own = readLookupSettings();
  const settings = { ...own, sources: [...own.sources, ...(project?.sources.filter(isZim) ?? [])] };
  const key = JSON.stringify(settings);
  if (latest?.key !== key) latest = { key, lookup: await openLookup(settings, signal) };
  return { lookup: latest.lookup, onLookupMissed: () => void suggestLookup(host) };
}

async function suggestLookup({ context: { globalState } }: Host): Promise<void> {
  if (globalState.get(SUGGESTED) || !maySuggestLookup()) return;
  void globalState.update(SUGGESTED, true);
  const message = 'A claim stayed unclear. An encyclopedia, online or offline, may settle it.';
  if (await vscode.window.showInformationMessage(message, 'Choose Where to Look Facts Up'))
    await vscode.commands.executeCommand('maieutic.chooseLookup');
}
