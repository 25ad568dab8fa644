// Bundles the viewer into the folder given as the only argument.

import {copyFileSync, mkdirSync, readdirSync, rmSync} from 'node:fs';
import {join, resolve} from 'node:path';

import {build} from 'esbuild';

const folder = resolve(process.argv.at(2) ?? '../../build/release/share/kinema/viewer');
mkdirSync(folder, {recursive: true});
// The build takes index.html for the whole bundle, so it must not outlive a failure.
rmSync(join(folder, 'index.html'), {force: true});
await build({
  entryPoints: {viewer: 'src/main.ts', sheet: 'src/sheet/main.ts'},
  outdir: folder,
  chunkNames: 'shared',
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2022',
  minify: true,
  logLevel: 'warning',
});
for (const file of readdirSync('public')) copyFileSync(join('public', file), join(folder, file));
