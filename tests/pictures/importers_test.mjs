// Exports as USD's, VTK's and Blender's own readers see them.

import assert from 'node:assert/strict';
import {copyFileSync, existsSync, readdirSync, readFileSync} from 'node:fs';
import {resolve} from 'node:path';
import {describe, it} from 'node:test';

import {assertSamePoint, boundsOf, example, HUMANOID, useDesk} from './desk.mjs';

const BIN = resolve('build/importers/bin');
if (!existsSync(`${BIN}/usdchecker`)) {
  process.stdout.write('Skipped: run scripts/setup --importers\n');
  process.exit(77);
}

const POOL = [
  {name: 'tank', position: [3, 0.5, 0], shape: {box: {}}, collider: {hollow: true}, visible: false},
  {
    name: 'water',
    position: [2.75, 0.4, 0],
    shape: {box: {size: [0.5, 0.8, 1]}},
    liquid: {spacing: 0.07},
  },
];

describe('other programs', () => {
  const desk = useDesk();
  /** For each frame, the bounds of each named thing. */
  function measure(command, ...words) {
    const {status, stderr, stdout} = desk.spawn(command, words);
    assert.equal(status, 0, stderr);
    assert.ok(existsSync(desk.path('bounds.json')), stdout + stderr);
    return JSON.parse(desk.read('bounds.json'));
  }
  const reader = name => resolve(`tests/pictures/readers/${name}.py`);
  function assertSameBounds(measured, frames, tolerances) {
    frames.forEach(({nodes}, i) => {
      for (const [name, tolerance] of Object.entries(tolerances)) {
        boundsOf(nodes[name].points).forEach((corner, k) =>
          assertSamePoint(measured[i][name][k], corner, tolerance, `${name} in frame ${i}`),
        );
      }
    });
  }
  /** The cape's runner, beside a dam that breaks. */
  function mixedScene() {
    copyFileSync(HUMANOID, desk.path('humanoid.glb'));
    const cape = readFileSync(example('cape'), 'utf8').replace('assets/', '');
    const balls = {
      name: 'balls',
      position: [-3, 2, 0],
      shape: {sphere: {radius: 0.01}},
      rigid: {},
      copies: {count: [2, 3, 1], spacing: 0.5},
    };
    return desk.write(
      'mixed.yaml',
      cape + [...POOL, balls].map(node => `  - ${JSON.stringify(node)}\n`).join(''),
    );
  }
  const SPAN = ['--time', 1];

  it('usdchecker passes every example', () => {
    for (const file of readdirSync('examples').filter(name => name.endsWith('.yaml'))) {
      desk.run('export', resolve('examples', file), '-o', 'a.usda', '--time', 0.05);
      const {status, stdout, stderr} = desk.spawn(`${BIN}/usdchecker`, ['--strict', 'a.usda']);
      assert.equal(status, 0, `${file}: ${stdout}${stderr}`.slice(0, 2000));
    }
  });

  it('USD and VTK place skins, cloth, particles and copies where they were', () => {
    const scene = mixedScene();
    const frames = desk.frames(scene, ...SPAN, '--every', 0.2);
    for (const [name, output] of [
      ['usd', 'a.usda'],
      ['vtk_series', 'a.pvd'],
    ]) {
      desk.run('export', scene, '-o', output, ...SPAN, '--fps', 5, '--liquids', 'particles');
      assertSameBounds(measure(`${BIN}/python`, reader(name), output), frames, {
        runner: 1e-3,
        cape: 1e-3,
        water: 1e-3,
        balls: 0.02,
      });
    }
  });

  it('VTK reads volumes and single files', () => {
    const air = {
      name: 'air',
      position: [1, 2, 3],
      rotation: {euler_degrees: [0, 90, 0]},
      shape: {box: {size: [2, 1, 1]}},
      gas: {spacing: 0.1},
    };
    desk.run('export', desk.scene([air]), '-o', 'a.pvd', '--time', 0);
    const [low, high] = measure(`${BIN}/python`, reader('vtk_series'), 'a.pvd')[0].air;
    assertSamePoint(low, [0.55, 1.55, 2.05], 1e-4, 'the first cell');
    assertSamePoint(high, [1.45, 2.45, 3.95], 1e-4, 'the last cell');
    for (const output of ['a.vtk', 'a.vtp']) {
      desk.run('export', desk.scene(POOL), '-o', output, '--time', 0.2);
      const [{all}] = measure(`${BIN}/python`, reader('vtk_series'), output);
      assertSameBounds([{water: all}], desk.frames('scene.json', '--time', 0.2), {water: 1e-5});
    }
  });

  it('Blender plays a character, its cape and a liquid’s surface', () => {
    const scene = mixedScene();
    desk.run('export', scene, '-o', 'a.glb', ...SPAN);
    const measured = measure(
      'blender',
      '--background',
      '--factory-startup',
      '--python-exit-code',
      1,
      '--python',
      reader('blender'),
    );
    // A surface lies outside its particles.
    assertSameBounds(measured, desk.frames(scene, ...SPAN, '--every', 0.2), {
      runner: 2e-3,
      cape: 2e-3,
      water: 0.15,
    });
  });
});
