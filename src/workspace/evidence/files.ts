import { constants } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { grammarOf, isOpaque, isProse } from '../../code/files/kinds.js';
import { ProjectFile } from '../../code/files/project-file.js';
import { describeFailure, MaieuticError } from '../../core/errors.js';
import { packedFormatOf } from '../../documents/languages.js';
import { SIZE_LIMIT } from '../../documents/limits.js';
import { isOwnReport } from '../../documents/own-reports.js';
import { isSecretFile } from '../../documents/secrets/files.js';
import { holdsPrivateKey } from '../../documents/secrets/shapes.js';
import { counted } from '../../presentation/wording.js';
import { refuse, type Listed } from './listing.js';
import { decodeText } from '../text-file.js';
import { convert } from '../reader/convert.js';

const MEGABYTES = { project: 1, source: 10, packed: 50 };

/** A file that is not read on purpose, or that is only the project's and cannot be. */
export interface LeftOut {
  /** Absent for one that nobody would miss, such as an image. */
  readonly notice?: string;
  /** The fault was the disk's or the reader's, not the file's. */
  readonly mayPass?: boolean;
}

/** Rejects where a file that should give evidence cannot. */
export async function readEvidenceFile(
  listed: Listed,
  size: number,
  signal: AbortSignal,
): Promise<ProjectFile | LeftOut> {
  const { path, name, kind } = listed;
  if (kind !== 'named' && isSecretFile(name))
    return leaveOut(listed, 'files of this name hold secrets', false);
  if (kind !== 'named' && isOpaque(name)) return {};
  const format = packedFormatOf(name);
  // A PDF or an office document that only lies in the project is missed by whatever cites it, which says so itself.
  const isMissed = !format && (isProse(name) || !!grammarOf(name));
  const unreadable = (cause: string, remedy: string): LeftOut =>
    kind === 'project' ? leaveOut(listed, cause, isMissed) : refuse(path, `${cause}. ${remedy}`);
  const limit = MEGABYTES[format ? 'packed' : kind === 'project' ? 'project' : 'source'];
  if (size > limit * 1e6) return unreadable(`it is larger than ${limit} MB`, 'Split it');
  let text: string;
  try {
    const bytes = await readFile(path, {
      flag: constants.O_RDONLY | (kind === 'named' ? 0 : constants.O_NOFOLLOW),
    });
    text = await (format ? convert({ format, bytes }, signal) : decodeText(bytes, name));
  } catch (error) {
    signal.throwIfAborted();
    const remedy = 'Save its text as UTF-8, and name that file as a source';
    if (error instanceof MaieuticError)
      return unreadable('it is not a PDF, .docx, .odt, .epub or UTF-8 text', remedy);
    const cause = (error as Error).message.replace(/\.$/, '');
    if (!format) refuse(path, `${cause}. Check its permissions`);
    const mayPass = describeFailure((error as Error).cause ?? error).code !== 'unconvertible';
    return { ...unreadable(cause, remedy), mayPass };
  }
  if (text.length > SIZE_LIMIT)
    return unreadable(`its text is larger than ${SIZE_LIMIT / 1e6} MB`, 'Split it');
  return withText(listed, text);
}

export function withText(listed: Listed, text: string): ProjectFile | LeftOut {
  if (holdsPrivateKey(text)) return leaveOut(listed, 'it holds a private key', false);
  if (isOwnReport(text)) return leaveOut(listed, 'it is a report by Maieutic', false);
  return new ProjectFile(listed.path, listed.name, text, listed.kind !== 'project');
}

/** Such as "PDF, 12 pages". */
export function howRead({ name, text }: ProjectFile): string {
  const format = packedFormatOf(name);
  if (format === 'pdf') return `PDF, ${counted(text.split('\f').length, 'page')}`;
  const lines = text.trim().split('\n').length;
  return format ? `.${format}, ${counted(lines, 'paragraph')}` : `Text, ${counted(lines, 'line')}`;
}

/** Whoever named a source expects all of it to be read. */
function leaveOut({ path, name, kind }: Listed, reason: string, isMissed: boolean): LeftOut {
  if (kind === 'named') refuse(path, `${reason}. Name another source`);
  return kind === 'source' || isMissed ? { notice: `${name} was not read as evidence: ${reason}.` } : {};
}
