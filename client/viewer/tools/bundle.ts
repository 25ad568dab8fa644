// Bundles the viewer into the folder given as the only argument.

import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import {basename, join, resolve} from 'node:path';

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

// The gallery starts its sessions from copies of the examples.
for (const [name, source] of Object.entries({
  examples: '../../examples',
  gallery: '../../docs/gallery',
})) {
  rmSync(join(folder, name), {force: true, recursive: true});
  if (existsSync(source)) cpSync(source, join(folder, name), {recursive: true});
}
const examples = readdirSync(join(folder, 'examples'))
  .filter(file => file.endsWith('.yaml'))
  .map(file => {
    const name = basename(file, '.yaml');
    const text = readFileSync(join(folder, 'examples', file), 'utf8');
    const description =
      /^description:[ >-]*(.*(\n +.*)*)/m.exec(text)?.[1].replace(/\s+/g, ' ').trim() ?? '';
    return {name, description, hasPicture: existsSync(join(folder, 'gallery', `${name}.jpg`))};
  });
writeFileSync(join(folder, 'examples.json'), JSON.stringify(examples));

for (const file of readdirSync('public')) copyFileSync(join('public', file), join(folder, file));
