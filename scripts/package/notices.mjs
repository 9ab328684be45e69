import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The licences of every package that gave `dist/` one of these files. */
export function thirdPartyNotices(files) {
  const folders = files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  const notices = new Set([...new Set(folders)].map(noticeOf).sort());
  return [PREFACE, ...notices].join(`\n\n${'='.repeat(80)}\n\n`) + '\n';
}

/** What no package's own files say. */
const PREFACE = `Maieutic includes the packages below. Any others lie in node_modules with their own licences.

These works are built into those packages. The MIT and Apache 2.0 licences are given in full further down.

- ONNX Runtime, in onnxruntime-*: MIT, copyright Microsoft Corporation. For the works inside it, see
  https://github.com/microsoft/onnxruntime/blob/main/ThirdPartyNotices.txt
- llama.cpp, in node-llama-cpp: MIT, copyright The ggml authors.
- PDF.js, in unpdf: Apache 2.0, copyright Mozilla Foundation.
- tree-sitter and its grammars, in @vscode/tree-sitter-wasm: MIT, copyright Max Brunsfeld and each grammar's authors.

These packages ship no licence file.

- isarray: MIT, copyright Julian Gruber.
- @unified-latex/*: MIT, copyright Jason Siefken.
- unicode2latex: ISC, copyright Emiliano Heyns.
- xz-decompress: MIT, copyright Tim Perry, Steve Sanderson and Igalia, S.L., with the public-domain xz-embedded.`;

const IN_PREFACE = /^(onnxruntime-|@unified-latex\/|isarray$|unicode2latex$|xz-decompress$)/;

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  // Code that a package has vendored keeps its licence in a subfolder.
  const licences = readdirSync(folder, { recursive: true })
    .filter((file) => /(^|[\\/])(licen[cs]e|notice)[^\\/]*$/i.test(file) && !file.includes('node_modules'))
    .sort();
  if (licences.length === 0 && !IN_PREFACE.test(name)) {
    throw new Error(`${name} ships no licence file. Add its notice to scripts/package/notices.mjs.`);
  }
  return [`${name} ${version} (${license})`, ...licences.map(read)].join('\n\n');
}
