import { unzipSync } from 'fflate';

const MOST_UNPACKED = 100e6;

/** The markup inside a .docx, .odt or .epub file, by path. Pictures and fonts are not unpacked. */
export function unpackMarkup(bytes: Uint8Array): Map<string, Uint8Array> {
  let total = 0;
  const files = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (!/\.(?:xml|rels|opf|x?html?)$/i.test(name)) return false;
      total += originalSize;
      if (total > MOST_UNPACKED) throw new Error(`its text unpacks to more than ${MOST_UNPACKED / 1e6} MB`);
      return true;
    },
  });
  return new Map(Object.entries(files));
}

export function partOf(files: ReadonlyMap<string, Uint8Array>, path: string): string {
  const bytes = files.get(path);
  if (!bytes) throw new Error(`it lacks its part ${path}`);
  return new TextDecoder().decode(bytes);
}
