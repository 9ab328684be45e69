import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import { builtinModules } from 'node:module';
import typescript from 'typescript-eslint';

const editor = { group: ['vscode', '**/extension/**'], message: 'Only src/extension/ sees the editor.' };
const terminal = { group: ['**/cli/**'], message: 'Nothing depends on the terminal host.' };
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
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      eqeqeq: 'error',
    },
  },
  forbid(['src/**/*.ts'], editor, terminal),
  forbid(['src/cli/**/*.ts'], editor),
  forbid(['src/extension/**/*.ts'], terminal),
  forbid(
    ['src/{core,language,documents,claims,reasoning,presentation}/**/*.ts', 'webview/**/*.{ts,tsx}'],
    editor,
    terminal,
    outsideWorld,
  ),
);
