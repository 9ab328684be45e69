import { readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { MaieuticError } from '../../core/errors.js';

const SETTINGS_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];

export const weightFiles = (paths: readonly string[]): string[] =>
  paths.filter((path) => /^model(-\d{5}-of-\d{5})?\.safetensors$/.test(path)).sort();

/** Those of `paths` that the conversion reads. Empty where one that it needs is missing. */
export function publisherFiles(paths: readonly string[]): string[] {
  const weights = weightFiles(paths);
  if (weights.length === 0 || !SETTINGS_FILES.every((file) => paths.includes(file))) return [];
  return [...SETTINGS_FILES, ...paths.filter((path) => path === 'chat_template.jinja'), ...weights];
}

const PREFERRED_QUANTS = ['Q4_K_M', 'Q8_0', 'Q4_0'];
const PART = /-\d{5}-of-\d{5}(?=\.gguf$)/i;

/**
 * The parts of one GGUF model among the files of a folder or repository, first part first.
 * Empty where there is none, but `publisherFiles` are there to convert.
 */
export function chooseGguf(paths: readonly string[], quant: string | undefined, place: string): string[] {
  // An "mmproj" file is a model's image encoder.
  const files = paths.filter((path) => /\.gguf$/i.test(path) && !/mmproj/i.test(path)).sort();
  const wholeName = (path: string): string => path.replace(PART, '');
  const models = [...new Set(files.map(wholeName))];
  if (models.length === 0 && !quant && publisherFiles(paths).length > 0) return [];

  // The shortest name tells Q4_K_M from a variant such as UD-Q4_K_M.
  const named = (wanted: string): string | undefined =>
    models
      .filter((path) => path.toUpperCase().replace(/[./]/g, '-').endsWith(`-${wanted.toUpperCase()}-GGUF`))
      .sort((a, b) => a.length - b.length)[0];
  const only = models.length === 1 ? models[0] : undefined;
  const chosen = quant ? named(quant) : (only ?? PREFERRED_QUANTS.map(named).find(Boolean));
  if (chosen) return files.filter((path) => wholeName(path) === chosen);
  throw new MaieuticError(
    'unknown-model',
    models.length === 0
      ? `${place} holds no GGUF file${quant ? '' : ', and no safetensors weights with their config and tokenizer'}. ` +
          'Name a GGUF build of the model.'
      : `${place} has no ${quant ?? 'usual'} build. Name one of: ${models.map((path) => posix.basename(path)).join(', ')}.`,
  );
}

/** The file to load from a folder of the store, which holds one model. */
export async function storedGguf(folder: string): Promise<string> {
  return join(folder, chooseGguf(await readdir(folder), undefined, folder)[0]!);
}
