import * as vscode from 'vscode';
import { whyNoContact } from '../../workspace/lookup/settings.js';
import { lookupSection, maySuggestLookup, readLookupSettings } from './settings.js';

const OFFERED = 'lookupOffered';
const STEP = { title: 'Maieutic: Where to Look Facts Up', ignoreFocusOut: true };

let offer: Promise<void> | undefined;

/** Checks that start meanwhile wait for the same answer. Backing out leaves the lookup off. */
export function offerLookupOnce({ globalState }: vscode.ExtensionContext): Promise<void> | undefined {
  if (!offer && !globalState.get(OFFERED) && maySuggestLookup()) {
    void globalState.update(OFFERED, true);
    offer = chooseLookup().finally(() => (offer = undefined));
  }
  return offer;
}

export async function chooseLookup(): Promise<void> {
  const choice = await vscode.window.showQuickPick(
    [
      {
        label: 'Wikipedia',
        description: 'Recommended',
        detail: 'Sends names and keywords from your text to wikipedia.org, never whole sentences.',
        settings: askForWikipedia,
      },
      {
        label: 'An offline Wikipedia…',
        detail: 'A ZIM file that you have downloaded from kiwix.org. Nothing is sent.',
        settings: askForZim,
      },
      {
        label: 'Nowhere',
        detail: 'Claims are checked against your sources and the model’s memory. More of them stay unclear.',
        settings: async () => ({ online: undefined, zimFiles: undefined }),
      },
    ],
    { ...STEP, placeHolder: 'An encyclopedia finds far more errors than a model alone, and can be cited.' },
  );
  for (const [name, value] of Object.entries((await choice?.settings()) ?? {}))
    await lookupSection().update(name, value, vscode.ConfigurationTarget.Global);
}

async function askForWikipedia(): Promise<object | undefined> {
  const { addresses, contact: value } = readLookupSettings();
  const contact = await vscode.window.showInputBox({
    ...STEP,
    value,
    prompt:
      'Your email or web address, which Wikipedia asks of programs. You may leave it empty, but lookups are then much slower.',
    validateInput: (text) => (text.trim() ? whyNoContact(text.trim()) : undefined),
  });
  if (contact === undefined) return undefined;
  return { contact: contact.trim() || undefined, online: [...new Set([...addresses, 'wikipedia'])] };
}

async function askForZim(): Promise<object | undefined> {
  const files = await vscode.window.showOpenDialog({
    title: STEP.title,
    filters: { 'Kiwix archives': ['zim'] },
  });
  // It was offered as sending nothing.
  return files && { zimFiles: files.map(({ fsPath }) => fsPath), online: undefined };
}
