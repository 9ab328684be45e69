import type { Span } from '../../core/places.js';
import { createPause } from '../../core/pace.js';
import { termsOf } from '../../language/terms.js';
import { describeSetting } from '../../code/checks/candidates.js';
import { isProse } from '../../code/files/kinds.js';
import type { ProjectFile, ReadProse } from '../../code/files/project-file.js';

/** A sentence of prose, or one made from code. */
export interface Unit {
  readonly text: string;
  readonly span: Span;
  readonly terms: ReadonlySet<string>;
  /** Its headings, or the code that its comment stands above. */
  readonly context: string;
  readonly isProse: boolean;
}

const unitsByFile = new WeakMap<ProjectFile, Promise<Unit[]>>();

/** Made once for each version of a file, however many claims wait for them. A failure is not kept. */
export function unitsOf(file: ProjectFile, read: ReadProse): Promise<Unit[]> {
  const known = unitsByFile.get(file);
  if (known) return known;
  const units = makeUnits(file, read);
  unitsByFile.set(file, units);
  units.catch(() => unitsByFile.delete(file));
  return units;
}

async function makeUnits(file: ProjectFile, read: ReadProse): Promise<Unit[]> {
  const pause = createPause();
  const units: Unit[] = [];
  const add = async (text: string, span: Span, context: string, isProse = false): Promise<void> => {
    await pause();
    units.push({ text, span, terms: new Set(termsOf(text)), context, isProse });
  };
  for (const { text, span, outline, role } of await file.sentences(read)) {
    const context = isProse(file.name) ? outline.join(' ') : file.text.slice(span.end, span.end + 300);
    if (role !== 'heading') await add(text, span, context, true);
  }
  for (const setting of await file.settings()) {
    const { role, value, span, scope } = setting;
    if ((role === 'default' || role === 'initial') && /number|text|boolean/.test(value.kind))
      await add(describeSetting(setting), span, scope.join(' '));
  }
  for (const { text, span } of await file.signatures()) await add(text, span, '');
  return units;
}
