import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Method, METHODS } from '../reasoning/report/report.js';
import type { LinkOptions } from '../workspace/evidence/citations/web-works.js';

export interface ModelOptions extends ConnectionOptions {
  readonly method: Method;
  readonly shareEvidence?: boolean;
}

export interface ConnectionOptions {
  readonly model?: string;
  readonly baseUrl?: string;
  readonly timeout?: number;
  readonly concurrency?: number;
  readonly cache: boolean;
}

export function addModelOptions(command: Command): Command {
  const method = choice('--method <name>', 'how to reason', METHODS).default('maieutic');
  return addConnectionOptions(command.addOption(method)).option(
    '--share-evidence',
    'let a model on another machine read passages from your sources',
  );
}

export function addConnectionOptions(command: Command): Command {
  return command
    .option(
      '--model <name>',
      "a server's model, or a GGUF file, folder or hub name (default: the embedded model)",
    )
    .option('--base-url <url>', 'an OpenAI-compatible server; its key comes from MAIEUTIC_API_KEY')
    .option('--timeout <seconds>', 'how long to wait for one reply from a server', wholeNumber(1, 86_400))
    .option('--concurrency <requests>', 'how many requests a server gets at once', wholeNumber(1, 1000))
    .option('--no-cache', 'neither read nor write cached answers');
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function choice(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices);
}

/** Text is always offered, and is the default. */
export function formatOption(description: string, ...others: string[]): Option {
  return choice('--format <name>', description, ['text', ...others]).default('text');
}

export interface LookupOptions {
  readonly lookup?: readonly string[];
  readonly contact?: string;
}

export function addLookupOptions(command: Command): Command {
  const contact = new Option(
    '--contact <address>',
    'your email or web address, which Wikipedia asks of programs',
  );
  return command
    .option(
      '--lookup <where>',
      "send keywords to wikipedia, a MediaWiki's api.php or a SearXNG server; repeatable",
      (address, addresses: string[] = []) => [...addresses, address],
    )
    .addOption(contact.env('MAIEUTIC_CONTACT'));
}

export interface FollowOptions {
  readonly followLinks?: true;
  readonly allowHost?: readonly string[];
}

export function addFollowOptions(command: Command): Command {
  return command
    .option('--follow-links', 'fetch the pages, DOIs and arXiv ids that documents cite')
    .option(
      '--allow-host <host>',
      'a private host that --follow-links may fetch from; repeatable',
      (host, hosts: string[] = []) => [...hosts, host],
    );
}

export function linksFrom({ followLinks, allowHost = [] }: FollowOptions): LinkOptions | undefined {
  return followLinks && { allowedHosts: allowHost };
}

export function sourceOption(description = 'a file or folder of evidence, or a ZIM file'): Option {
  return new Option('--source <path>', `${description}; repeatable`).argParser(
    (path, paths: string[] = []) => [...paths, path],
  );
}
