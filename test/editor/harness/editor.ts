import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterEach, type TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type FrameLocator, type Locator, type Page } from 'playwright-core';
import type * as vscode from 'vscode';
import { installedExtension } from './install.js';
import { fetchSmallModels } from './models.js';
import { findProgram, startCodeServer } from './server.js';

/** For one step. */
const PATIENCE_MS = 1000 * Number(process.env.MAIEUTIC_TEST_PATIENCE ?? 45);
/** For the start of the editor, and for a call into it, which may run a whole review. */
const LONG_PATIENCE_MS = Math.max(PATIENCE_MS, 120_000);
const TOAST_WINDOW_MS = 800;
const ROOTS_FILE = 'roots.code-workspace';

const QUIET_WORKBENCH = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.tips.enabled': false,
  'workbench.reduceMotion': 'on',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'editor.cursorBlinking': 'solid',
  'editor.wordWrap': 'on',
  'files.autoSave': 'off',
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
};

export interface EditorOptions {
  /** The workspace's files, by relative path. */
  readonly files?: Record<string, string>;
  readonly settings?: Record<string, unknown>;
  readonly workspaceSettings?: Record<string, unknown>;
  /** Folders of further, unpackaged extensions. */
  readonly extensions?: readonly string[];
  readonly env?: Record<string, string>;
  readonly untrusted?: boolean;
  /** Opens these subfolders as the roots of a multi-root workspace. */
  readonly roots?: readonly string[];
}

export interface Editor {
  readonly page: Page;
  /** The workspace's folder, whose name has a space and an accent. */
  readonly folder: string;
  /** The contents of the reasoning panel. */
  readonly panel: FrameLocator;
  /** Runs a function in the extension host. It sees only its arguments; they and its result travel as JSON. */
  evaluate<Result, Argument = undefined>(
    job: (api: typeof vscode, argument: Argument) => Result | Thenable<Result>,
    argument?: Argument,
  ): Promise<Result>;
  /** Opens a workspace file in the first column, and selects the first place where `text` stands. */
  open(path: string, text?: string): Promise<void>;
  /** Runs a command from the palette, by its full title. */
  command(title: string): Promise<void>;
  /** The first notification that shows `text`. That of an earlier task may linger beside it. */
  toast(text: string | RegExp): Locator;
  /**
   * The workbench drops every toast after the third in 800 ms, progress included. Call this before a step
   * whose toast is awaited, so that earlier steps do not count against it. `command` does so itself.
   */
  waitOutToastLimit(): Promise<void>;
  /** Saves NAME.png in the folder that MAIEUTIC_SCREENSHOTS names, if it is set. */
  screenshot(name: string): Promise<void>;
  reload(): Promise<void>;
  close(): Promise<void>;
}

let running: Editor | undefined;

// The benchmarks use this harness too, outside the test runner.
if (process.env.NODE_TEST_CONTEXT) {
  afterEach(async (context) => {
    const { name, passed } = context as TestContext & { passed: boolean };
    if (!passed) await running?.screenshot(`failed-${name.slice(0, 60).replace(/\W+/g, '-')}`);
  });
}

/** Opens a fresh workspace in code-server and Chromium, with the packaged extension installed. */
export async function startEditor(options: EditorOptions = {}): Promise<Editor> {
  const extension = await installedExtension();
  await fetchSmallModels();
  const home = mkdtempSync(join(tmpdir(), 'maieutic-editor-'));
  const folder = join(home, 'my café');
  const socketPath = join(home, 'driver.sock');
  furnish(home, folder, extension, options);

  const executablePath = findProgram('chromium');
  // Choose Model then looks for no server but those that a test names.
  const env = { MAIEUTIC_TEST_DRIVER: socketPath, MAIEUTIC_SERVERS: '', ...options.env };
  const server = await startCodeServer(home, env, options.untrusted ?? false);
  const removeHome = () => rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  process.once('exit', removeHome);
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] }).catch(async (error) => {
    await server.stop();
    throw error;
  });
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(PATIENCE_MS);
  const hostStarted = async () => {
    // The socket's file appears a moment before it takes calls.
    const answers = () => editor.evaluate(() => true).catch(() => false);
    await eventually('the extension host to start', answers, LONG_PATIENCE_MS);
    await editor.evaluate(
      async (api) => void (await api.extensions.getExtension('maieutic.maieutic')!.activate()),
    );
  };

  const editor: Editor = {
    page,
    folder,
    panel: page.frameLocator('iframe.webview').frameLocator('#active-frame'),
    async evaluate<Result>(job: unknown, argument: unknown) {
      const call = request({ socketPath, method: 'POST', agent: false, timeout: LONG_PATIENCE_MS });
      call.on('timeout', () => call.destroy(new Error(`Gave up waiting for the editor to run ${job}`)));
      call.end(JSON.stringify({ source: String(job), argument }));
      const [response] = await once(call, 'response');
      const { result, error } = (await json(response)) as { result: Result; error?: string };
      if (error) throw new Error(error);
      return result;
    },
    open: (path, text) => editor.evaluate(openAndSelect, { file: join(folder, path), text }),
    async command(title) {
      await editor.evaluate((api) => api.commands.executeCommand('workbench.action.showCommands'));
      await page.locator('.quick-input-box input').fill(`>${title}`);
      await editor.waitOutToastLimit();
      await page.locator('.quick-input-list').getByText(title, { exact: true }).first().click();
    },
    toast: (text) => page.locator('.notification-list-item').filter({ hasText: text }).first(),
    waitOutToastLimit: () => sleep(TOAST_WINDOW_MS),
    async screenshot(name) {
      const screenshots = process.env.MAIEUTIC_SCREENSHOTS;
      if (screenshots) await page.screenshot({ path: join(screenshots, `${name}.png`) });
    },
    async reload() {
      rmSync(socketPath);
      await page.reload();
      await hostStarted();
    },
    async close() {
      running = undefined;
      await browser.close();
      await server.stop();
      process.off('exit', removeHome);
      removeHome();
    },
  };
  try {
    const opened = options.roots
      ? `workspace=${encodeURIComponent(join(folder, ROOTS_FILE))}`
      : `folder=${encodeURIComponent(folder)}`;
    await page.goto(`http://localhost:${server.port}/?${opened}`, { timeout: LONG_PATIENCE_MS });
    await hostStarted();
    return (running = editor);
  } catch (error) {
    await editor.screenshot('failed-start').finally(() => editor.close());
    throw error;
  }
}

/** Polls until `probe` gives something truthy, and returns that. */
export async function eventually<T>(
  awaited: string,
  probe: () => T | Promise<T>,
  patienceMs = PATIENCE_MS,
): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(150)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${awaited}.`);
}

function furnish(home: string, folder: string, extension: string, options: EditorOptions): void {
  const write = (path: string, text: string) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  };
  mkdirSync(folder);
  for (const [path, text] of Object.entries(options.files ?? {})) write(join(folder, path), text);
  if (options.roots) {
    write(join(folder, ROOTS_FILE), JSON.stringify({ folders: options.roots.map((path) => ({ path })) }));
  }
  if (options.workspaceSettings) {
    write(join(folder, '.vscode/settings.json'), JSON.stringify(options.workspaceSettings));
  }
  // A window of code-server is a remote one, which reads machine settings from a file of their own.
  const settings = { ...QUIET_WORKBENCH, 'maieutic.lookup.suggest': false, ...options.settings };
  write(join(home, 'data/User/settings.json'), JSON.stringify(settings));
  const ours = Object.entries(settings).filter(([key]) => /^maieutic\.(model|lookup)\./.test(key));
  write(join(home, 'data/Machine/settings.json'), JSON.stringify(Object.fromEntries(ours)));

  mkdirSync(join(home, 'extensions'));
  [extension, 'test/editor/harness/driver', ...(options.extensions ?? [])].forEach((source, index) =>
    symlinkSync(resolve(source), join(home, 'extensions', `extension-${index}`)),
  );
}

async function openAndSelect(api: typeof vscode, { file, text }: { file: string; text?: string }) {
  const editor = await api.window.showTextDocument(api.Uri.file(file), { viewColumn: 1, preview: false });
  if (text === undefined) return;
  const start = editor.document.getText().indexOf(text);
  if (start < 0) throw new Error(`${file} does not hold "${text}".`);
  const at = (offset: number) => editor.document.positionAt(offset);
  editor.selection = new api.Selection(at(start), at(start + text.length));
}
