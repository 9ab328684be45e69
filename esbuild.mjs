import { build } from 'esbuild';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { thirdPartyNotices } from './scripts/package/notices.mjs';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

// Translations are half of zod, which even a cached check loads.
const zodInEnglish = {
  name: 'zod-in-english',
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

rmSync('dist', { recursive: true, force: true });
const builds = await Promise.all([
  // Chunks lie flat in dist/, so `new URL('./name', import.meta.url)` finds a sibling from any of them.
  build({
    entryPoints: {
      cli: 'src/cli/main.ts',
      extension: 'src/extension/main.ts',
      'verifier-process': 'src/models/verifier/process.ts',
      'embedder-process': 'src/models/embedder/process.ts',
      'embedded-process': 'src/models/embedded/process.ts',
      'reader-worker': 'src/workspace/reader/worker.ts',
    },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // `dependencies` lists only what cannot be bundled.
    external: ['vscode', 'onnxruntime-node', ...Object.keys(dependencies)],
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
    loader: { '.wasm': 'file', '.css': 'text' },
    plugins: [zodInEnglish],
    metafile: true,
    logLevel: 'warning',
  }),
  build({
    entryPoints: { panel: 'webview/main.ts' },
    outdir: 'dist/webview',
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    loader: { '.ttf': 'file' },
    metafile: true,
    logLevel: 'warning',
  }),
]);

// src/syntax/parser.ts loads these at run time.
const treeSitter = 'node_modules/@vscode/tree-sitter-wasm/wasm';
cpSync(treeSitter, 'dist/grammars', {
  recursive: true,
  filter: (file) => !/(\.[jt]s|-(ini|regex)\.wasm)$/.test(file),
});
cpSync(`${treeSitter}/tree-sitter.js`, 'dist/grammars/tree-sitter.cjs');

// The verifier's runtime where there is no native one. onnxruntime-web looks for these beside its own chunk.
for (const file of ['ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm']) {
  cpSync(`node_modules/onnxruntime-web/dist/${file}`, `dist/${file}`);
}

// Packaging copies onnxruntime-node into dist/ too.
const copied = [treeSitter, 'node_modules/onnxruntime-node'];
const bundled = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices([...bundled, ...copied]));
