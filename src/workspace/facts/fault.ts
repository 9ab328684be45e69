import { MaieuticError } from '../../core/errors.js';

export function badFacts(path: string, cause: string): MaieuticError {
  return new MaieuticError(
    'bad-facts',
    `Cannot read the known facts in ${path} (${cause}). Correct that file.`,
  );
}
