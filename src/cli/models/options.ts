import type { Command } from 'commander';
import { runCommand } from '../exit.js';

export function declareModels(program: Command): void {
  const load = (): Promise<typeof import('./run.js')> => import('./run.js');
  const models = program.command('models').description('list, download or remove the models on this machine');
  models
    .command('list', { isDefault: true })
    .description('show the stored models and their sizes')
    .action(() => runCommand(async () => (await load()).list()));
  models
    .command('download [name]')
    .description(
      'fetch a language model, the verifier and the embedder for use offline, and print the path of its GGUF file',
    )
    .action((name?: string) => runCommand(async (signal) => (await load()).download(name, signal)));
  models
    .command('remove <name>')
    .description('delete a stored model')
    .action((name: string) => runCommand(async (signal) => (await load()).remove(name, signal)));
}
