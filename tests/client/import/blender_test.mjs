// What Blender exports plays as the glTF file that it was made from.

import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {copyFileSync} from 'node:fs';
import {resolve} from 'node:path';
import {describe, it} from 'node:test';

import {assertSamePoint, HUMANOID, useDesk} from '../../pictures/desk.mjs';
import {assertSamePoints, converted} from './checks.mjs';

if (spawnSync('blender', ['--version']).status !== 0) {
  process.stdout.write('Skipped: run scripts/setup --importers\n');
  process.exit(77);
}

const TOLERANCE = 1e-4;

describe('Blender’s FBX and COLLADA', () => {
  const desk = useDesk();
  function play(file, clip, smiles) {
    const model = {file, morphs: smiles ? {smile: 1, blink: 0} : {}};
    const scene = desk.scene([{name: 'a', model, play: clip}]);
    return desk.frames(scene, '--time', 1, '--every', 0.1).map(({nodes}) => nodes.a);
  }

  it('walks and smiles as the original does', async () => {
    copyFileSync(HUMANOID, desk.path('humanoid.glb'));
    const script = resolve('tests/client/import/blender_export.py');
    const flags = ['--background', '--factory-startup', '--python-exit-code', 1];
    const {status, stderr} = desk.spawn('blender', [...flags, '--python', script]);
    assert.equal(status, 0, stderr);

    const [plain, smiling] = [false, true].map(on => play('humanoid.glb', {clip: 'walk'}, on));
    const bones = Object.keys(plain[0].joints).filter(name => /^(Hips|Head|Left|Right)/.test(name));
    assert.equal(bones.length, 18);
    for (const [file, clip] of [
      ['usual.fbx', {}],
      ['z_up.fbx', {}],
      ['usual.dae', {}],
      ['usual.dae', {file: 'clip.fbx'}],
      ['usual.fbx', {file: 'clip.fbx'}],
    ]) {
      const smiles = file.endsWith('.fbx');
      const truth = smiles ? smiling : plain;
      play(file, clip, smiles).forEach(({joints, points}, i) => {
        for (const name of bones) {
          assertSamePoint(joints[name], truth[i].joints[name], TOLERANCE, `${file}: ${name}, ${i}`);
        }
        assertSamePoints(points, truth[i].points, TOLERANCE, `${file}, frame ${i}`);
      });
    }
    const {images, warnings} = await converted(desk, 'usual.fbx');
    assert.deepEqual([images.length, warnings], [1, '']);
  });
});
