// Run from the project's root, so that it reaches the tests too.

import {fileURLToPath, URL} from 'node:url';

import js from '@eslint/js';
import tseslint from 'typescript-eslint';

const here = fileURLToPath(new URL('.', import.meta.url));

export default tseslint.config(
  {ignores: ['client/viewer/generated']},
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: {parserOptions: {projectService: true, tsconfigRootDir: here}},
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', {allowExpressions: true}],
      '@typescript-eslint/no-confusing-void-expression': ['error', {ignoreArrowShorthand: true}],
      '@typescript-eslint/restrict-template-expressions': ['error', {allowNumber: true}],
    },
  },
  {files: ['**/*.mjs'], extends: [tseslint.configs.recommended]},
  {rules: {eqeqeq: 'error', 'prefer-const': 'error'}},
);
