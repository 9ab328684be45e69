import js from '@eslint/js';
import { importX } from 'eslint-plugin-import-x';
import { defineConfig, globalIgnores } from 'eslint/config';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import globals from 'globals';
import { builtinModules } from 'node:module';
import typescript from 'typescript-eslint';

/** A folder of src/ imports only from those before it. */
const LAYERS = [
  'core',
  'system',
  'syntax',
  'language',
  'documents',
  'models',
  'claims',
  'code',
  'evidence',
  'reasoning',
  'presentation',
  'workspace',
  'review',
  'agents',
];
const HOSTS = ['extension', 'cli'];
const WITHOUT_IO = ['core', 'language', 'documents', 'claims', 'evidence', 'reasoning', 'presentation'];

const zone = (folder, forbidden) => ({
  target: `src/${folder}`,
  from: forbidden.map((other) => `src/${other}`),
  message: 'Imports run one way. See docs/architecture.md.',
});
const zones = [
  ...LAYERS.map((folder, at) => zone(folder, [...LAYERS.slice(at + 1), ...HOSTS])),
  ...HOSTS.map((folder, at) => zone(folder, HOSTS.toSpliced(at, 1))),
];

const editor = { group: ['vscode'], message: 'Only src/extension/ sees the editor.' };
const outsideWorld = {
  regex: `^(node:.*|${builtinModules.join('|')})$|/(models|workspace|system)/`,
  message: 'This folder does no I/O, and sees models only through the ports.',
};
const forbid = (files, ...patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

export default defineConfig(
  globalIgnores(['dist', '.bench', '.tools', 'test/**/fixtures']),
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**', 'webview/**'].map((folder) => `${folder}/*.{ts,tsx}`),
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      eqeqeq: 'error',
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { zones }],
    },
  },
  { ...forbid(['src/**/*.ts'], editor), ignores: ['src/extension/**'] },
  forbid([`src/{${WITHOUT_IO}}/**/*.ts`, 'webview/**/*.{ts,tsx}'], editor, outsideWorld),
);
