// glTF and BVH exports: valid by Khronos's rules, and the same motion when read back.

import assert from 'node:assert/strict';
import {copyFileSync, readdirSync} from 'node:fs';
import {resolve} from 'node:path';
import {describe, it} from 'node:test';

import validator from '../../client/viewer/node_modules/gltf-validator/index.js';
import {signGltf, tentacleGltf} from '../viewer/support/models.mjs';
import {assertSamePoint, boundsOf, example, HUMANOID, useDesk} from './desk.mjs';

const EVERY = ['--every', 0.1];

describe('glTF and BVH exports', () => {
  const desk = useDesk();
  async function assertValid(name, what = name) {
    const {issues} = await validator.validateBytes(new Uint8Array(desk.read(name)), {
      externalResourceFunction: uri =>
        Promise.resolve(new Uint8Array(desk.read(decodeURIComponent(uri)))),
    });
    assert.deepEqual(issues.messages.filter(({severity}) => severity < 2).slice(0, 3), [], what);
  }
  /** Pairs each frame of the scene with that of its export, as our own reader plays it. */
  function replay(scene, output, time) {
    desk.run('export', scene, '-o', output, '--time', time);
    const again = desk.frames(output, '--time', time, ...EVERY);
    return desk
      .frames(scene, '--time', time, ...EVERY)
      .map((frame, i) => [frame.nodes, Object.values(again[i].nodes)[0]]);
  }

  it('are valid for every example', async () => {
    for (const file of readdirSync('examples').filter(name => name.endsWith('.yaml'))) {
      desk.run('export', resolve('examples', file), '-o', 'a.glb', '--time', 0.1);
      await assertValid('a.glb', file);
    }
  });

  it('are valid as two files, with textures, morphs and many influences', async () => {
    desk.write('sign.gltf', signGltf());
    desk.write('tentacle.gltf', tentacleGltf());
    const scene = desk.scene([
      {name: 'sign', model: {file: 'sign.gltf'}},
      {name: 'tentacle', model: {file: 'tentacle.gltf'}, play: {}},
    ]);
    desk.run('export', scene, '-o', 'két #1.gltf', '--time', 1);
    await assertValid('két #1.gltf');
    const {nodes, skins, meshes, images} = JSON.parse(desk.read('két #1.gltf'));
    assert.deepEqual(
      [skins.length, images.length, meshes[1].extras.targetNames],
      [2, 1, ['swell', 'wave']],
    );
    assert.ok(['sign', 'tentacle', 'joint7'].every(name => nodes.some(node => node.name === name)));
  });

  it('play bodies and their copies back under their names', () => {
    const scene = desk.scene([
      {name: 'floor', shape: {plane: {}}, collider: {}},
      {
        name: 'die',
        position: [0, 2, 0],
        shape: {box: {size: 0.4}},
        rigid: {angular_velocity: [3, 1, 2]},
      },
      {
        name: 'balls',
        position: [2, 1, 0],
        shape: {sphere: {radius: 0.2}},
        rigid: {},
        copies: {count: [1, 3, 1], spacing: 0.5},
      },
    ]);
    for (const [{die, balls}, {joints}] of replay(scene, 'a.glb', 1.5)) {
      assertSamePoint(joints.die, die.position, 1e-4, 'the die');
      balls.points.forEach((point, i) =>
        assertSamePoint(joints[`balls[${i}]`], point, 1e-4, `ball ${i}`),
      );
    }
  });

  it('play a morphed skin back vertex for vertex', () => {
    desk.write('tentacle.gltf', tentacleGltf());
    const scene = desk.scene([
      {name: 'arm', position: [1, 2, 3], scale: 2, model: {file: 'tentacle.gltf'}, play: {}},
    ]);
    for (const [{arm}, {points}] of replay(scene, 'a.glb', 1)) {
      arm.points.forEach((point, i) => assertSamePoint(points[i], point, 2e-4, `vertex ${i}`));
    }
  });

  it('play cloth back as morph targets', () => {
    const scene = desk.scene([
      {
        name: 'sheet',
        position: [0, 2, 0],
        rotation: {euler_degrees: [0, 30, 0]},
        shape: {grid: {resolution: 9}},
        cloth: {pins: [{vertices: [0, 8]}]},
      },
    ]);
    const pairs = replay(scene, 'a.glb', 1);
    for (const [{sheet}, {points}] of pairs)
      sheet.points.forEach((point, i) => assertSamePoint(points[i], point, 1e-4, `vertex ${i}`));
    assert.ok(boundsOf(pairs.at(-1)[1].points)[0][1] < 1.5, 'it has swung down');
  });

  it('play a character back from BVH, joint for joint', () => {
    copyFileSync(HUMANOID, desk.path('humanoid.glb'));
    const tracks = [
      {property: 'rotation.euler_degrees.y', formula: '400 * t'},
      {property: 'position.x', formula: 't'},
    ];
    const runner = desk.scene([
      {
        name: 'runner',
        scale: 1.5,
        model: {file: 'humanoid.glb'},
        play: {clip: 'run', repeat: 'loop'},
        tracks,
      },
    ]);
    for (const [source, name] of [
      [runner, 'runner'],
      [resolve('examples/assets/wave.bvh'), 'wave'],
    ]) {
      for (const output of ['a.bvh', 'a.glb']) {
        for (const [nodes, {joints}] of replay(source, output, 1.5)) {
          for (const [joint, at] of Object.entries(nodes[name].joints))
            assertSamePoint(
              joints[joint],
              at,
              2e-4 * (1 + Math.hypot(...at)),
              `${joint} in ${output}`,
            );
        }
      }
    }
  });

  it('say what they leave out, or why they cannot be made', () => {
    const {stderr} = desk.run('export', example('smoke'), '-o', 'a.glb', '--time', 0);
    assert.match(stderr, /warning: air: volumes are left out/);
    assert.match(
      desk.try('export', example('characters'), '-o', 'a.bvh').stderr,
      /one skeleton; choose .* with --node/,
    );
    assert.match(desk.try('export', example('flag'), '-o', 'a.bvh').stderr, /needs a skeleton/);
    assert.deepEqual(desk.list(), ['a.glb']);
  });
});
