// `kinema render`, held to geometry and to optics.

import assert from 'node:assert/strict';
import {mkdirSync} from 'node:fs';
import {describe, it} from 'node:test';

import {startServer} from '../../client/viewer/tools/server.ts';
import {quartersPng, signGltf} from '../viewer/support/models.mjs';
import {assertOutline, Lens} from '../viewer/support/outline.mjs';
import {assertNear, matt, Screenshot} from '../viewer/support/screenshot.mjs';
import {useDesk} from './desk.mjs';

const FRONT = {eye: [0, 0, 6], target: [0, 0, 0]};
const SMALL = ['--size', '240x160'];
const ball = (radius, rest) => ({
  name: 'ball',
  shape: {sphere: {radius}},
  material: matt('red'),
  ...rest,
});
const linear = byte => (byte < 10.3 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);

describe('kinema render', () => {
  const desk = useDesk();
  function draw(nodes, flags = [], view = FRONT) {
    const from = view ? [`--eye=${view.eye}`, `--target=${view.target}`] : [];
    desk.run(
      'render',
      desk.scene(nodes, {gravity: [0, 0, 0]}),
      '-o',
      'out.png',
      ...SMALL,
      ...from,
      ...flags,
    );
    const shot = new Screenshot(desk.read('out.png'));
    return {
      shot,
      lens: view && new Lens(view, shot),
      light: point => linear(shot.brightness(new Lens(view, shot).project(point))),
    };
  }

  it('covers the pixels that a ball does, with soft edges', () => {
    const {shot, lens} = draw(
      [ball(1)],
      ['--sky', 'black', '--set', 'ball.material.emissive=[0.8, 0, 0]'],
    );
    assertOutline(
      shot,
      'red',
      lens.coverSolid(point => point.length() - 1),
    );
    const reds = [...shot.pixels()].map(pixel => shot.rgb(pixel)[0]);
    const radius = 80 / Math.tan((17.5 * Math.PI) / 180) / Math.sqrt(35);
    assertNear(
      reds.reduce((sum, red) => sum + linear(red), 0) / linear(204) / (Math.PI * radius ** 2),
      1,
      0.01,
      'its area',
    );
    assert.ok(reds.filter(red => red > 30 && red < 180).length > 150);
  });

  it('shows a matt ball under a white sky at its own colour', () => {
    const {light} = draw(
      [ball(1, {material: {color: [0.6, 0.6, 0.6], roughness: 1}})],
      ['--sky', 'white'],
    );
    assertNear(light([0, 0, 1]), linear(153), 0.04);
  });

  it('lights by the inverse square and the cosine, with a penumbra', () => {
    const wall = {
      name: 'wall',
      shape: {box: {size: [9, 9, 0.01]}},
      material: {color: [1, 1, 1], roughness: 1},
    };
    const lamp = {name: 'lamp', position: [0, 0, 2], light: {intensity: 2}};
    const {light} = draw([wall, lamp], ['--sky', 'black']);
    for (const x of [0, 1, 2])
      assertNear(light([x, 0, 0]) / (4 / (4 + x * x) ** 1.5), 1, 0.08, `the light at ${x}`);

    const sun = {
      name: 'sun',
      rotation: {euler_degrees: [0, 135, 0]},
      light: {kind: 'directional', intensity: 0.8},
    };
    const lit = draw(
      [wall, sun, ball(0.6, {position: [-2, 0, 3]})],
      ['--sky', 'black', '--samples', 64],
    ).light;
    const edge = 1 + 0.6 * Math.SQRT2;
    assert.ok(lit([1, 0, 0]) < 0.02);
    assertNear(lit([edge, 0, 0]) / lit([1, 1.5, 0]), 0.5, 0.15, 'the edge of the shadow');
  });

  it('bends light by Snell’s law', () => {
    const glass = {
      name: 'glass',
      rotation: {euler_degrees: [0, 45, 0]},
      shape: {box: {size: [4, 3, 1]}},
      material: {color: [1, 1, 1, 0], roughness: 0, refractive_index: 1.5},
    };
    const {shot, lens} = draw(
      [glass, ball(0.1, {position: [0, 0, -3], material: {color: [0, 0, 0], emissive: [1, 0, 0]}})],
      ['--sky', 'black'],
    );
    const inside = Math.asin(Math.SQRT1_2 / 1.5);
    const shift = Math.sin(Math.PI / 4 - inside) / Math.cos(inside);
    assertNear(
      Math.abs(shot.blob('red').x - 120),
      lens.project([shift, 0, -3]).x - 120,
      1.25,
      'the shift',
    );
  });

  it('smears a ball along the way that it came while the shutter was open', () => {
    const glowing = ball(0.2, {
      material: {color: [0, 0, 0], emissive: [1, 0, 0]},
      tracks: [{property: 'position.x', formula: '30 * t - 30'}],
    });
    const flags = ['--time', 1, '--fps', 30, '--sky', 'black', '--samples', 64];
    const {shot, lens} = draw([glowing], [...flags, '--shutter', 1]);
    assertNear(shot.blob('red').x, lens.project([-0.5, 0, 0]).x, 1, 'the middle of the streak');
    const sharp = draw([glowing], flags).shot.blob('red');
    assertNear(sharp.x, 120, 0.5);
    assert.ok(shot.blob('red').area > 3 * sharp.area);
  });

  it('draws textures, points, curves, copies and fire', () => {
    desk.write('sign.gltf', signGltf({image: quartersPng()}));
    const sign = draw([{name: 'sign', model: {file: 'sign.gltf'}}]);
    const corners = [
      [-0.5, 0.5, 0],
      [0.5, 0.5, 0],
      [-0.5, -0.5, 0],
      [0.5, -0.5, 0],
    ];
    assert.deepEqual(
      corners.map(point => sign.shot.hue(sign.lens.project(point))),
      ['red', 'green', 'blue', 'yellow'],
    );

    const {shot, lens} = draw(
      [
        {
          name: 'dot',
          position: [-2, 1, 0],
          material: matt('red'),
          particles: {count: 1, radius: 0.3},
        },
        {
          name: 'rope',
          material: matt('green'),
          shape: {
            curve: {
              points: [
                [0, -1, 0],
                [0, 1, 0],
              ],
              radius: 0.1,
            },
          },
          rope: {},
        },
        {
          name: 'row',
          position: [1, 0, 0],
          material: matt('yellow'),
          shape: {box: {size: 0.4}},
          copies: {count: [2, 1, 1], spacing: 1},
        },
      ],
      ['--sky', 'white'],
    );
    const spots = [
      [-2, 1, 0],
      [0, 0.5, 0],
      [1, 0, 0],
      [1.5, 0, 0],
      [2, 0, 0],
    ];
    assert.deepEqual(
      spots.map(point => shot.hue(lens.project(point))),
      ['red', 'green', 'yellow', 'grey', 'yellow'],
    );

    const fire = draw(
      [
        {name: 'air', shape: {box: {size: 2}}, gas: {spacing: 0.1, fire: {}}},
        {
          name: 'fuel',
          shape: {sphere: {radius: 0.4}},
          visible: false,
          gas_source: {fuel: 2, heat: 900},
        },
      ],
      ['--sky', 'black', '--time', 0.3],
    );
    const [red, , blue] = fire.shot.rgb(fire.lens.project([0, 0, 0]));
    assert.ok(red > 200 && red > blue + 20, `the flame is ${red}, ${blue}`);
  });

  it('frames a scene of any size, and a whole journey', () => {
    for (const radius of [0.001, 1000]) {
      const {area, x, y} = draw(
        [ball(radius, {position: [50 * radius, 0, 0]})],
        [],
        null,
      ).shot.blob('red');
      assert.ok(area > 3000 && Math.hypot(x - 120, y - 80) < 15, `${area} pixels at ${x}, ${y}`);
    }
    const scene = desk.scene([ball(0.5, {tracks: [{property: 'position.x', formula: '8 * t'}]})]);
    desk.run('render', scene, '-o', 'f%02d.png', '--time', 1, '--fps', 2, '--shutter', 0, ...SMALL);
    assert.deepEqual(
      desk.list().filter(name => name.startsWith('f')),
      ['f00.png', 'f01.png', 'f02.png'],
    );
    const blobs = [0, 1, 2].map(i => new Screenshot(desk.read(`f0${i}.png`)).blob('red'));
    assert.ok(
      blobs.every(({area}) => area > 200) && blobs[0].x < blobs[1].x && blobs[1].x < blobs[2].x,
    );
  });

  it('makes films with every frame', () => {
    const scene = desk.scene([ball(1, {tracks: [{property: 'position.x', formula: 't'}]})]);
    for (const film of ['a.mp4', 'a.gif']) {
      desk.run(
        'render',
        scene,
        '-o',
        film,
        '--from',
        0.5,
        '--time',
        1,
        '--fps',
        10,
        '--size',
        '65x49',
        '--quality',
        'draft',
      );
      const count = desk.spawn('ffprobe', [
        '-v',
        'error',
        '-count_frames',
        '-show_entries',
        'stream=nb_read_frames',
        '-of',
        'csv=p=0',
        film,
      ]);
      assert.equal(parseInt(count.stdout), 6);
    }
  });

  it('gives the same picture on any threads, and of a session’s past or future', async () => {
    const scene = desk.scene([ball(0.5, {rigid: {velocity: [1, 5, 0]}})]);
    const flags = [...SMALL, '--samples', 2, '--eye=0,0,9', '--target=0,0,0'];
    const server = await startServer();
    try {
      const served = (...words) => desk.run(...words, '--server', server.grpc);
      served('create', scene, '--name', 'thrown');
      served('step', 'thrown', '--time', 0.5);
      const before = served('list', '--json').stdout;
      for (const time of [0.25, 1]) {
        desk.run('render', scene, '-o', 'file.png', '--time', time, '--threads', 1, ...flags);
        served('render', 'thrown', '-o', 'session.png', '--time', time, ...flags);
        assert.ok(desk.read('file.png').equals(desk.read('session.png')));
      }
      assert.equal(served('list', '--json').stdout, before);
    } finally {
      await server.stop();
    }
  });

  it('refuses wrong calls in words, and leaves nothing behind', () => {
    const scene = desk.scene([
      ball(1, {tracks: [{property: 'position.x', formula: 'sqrt(0.5 - t)'}]}),
    ]);
    mkdirSync(desk.path('folder.png'));
    for (const [status, complaint, ...words] of [
      [2, /\.png/, 'a.tiff'],
      [2, /WIDTHxHEIGHT/, 'a.png', '--size', '0x9'],
      [2, /draft, good or best/, 'a.png', '--quality', 'fine'],
      [2, /--from needs a sequence/, 'a.png', '--from', 1],
      [2, /only one of/, 'a.png', '--view', '1,2', '--camera', 'c'],
      [1, /no camera named "c"/, 'a.png', '--camera', 'c'],
      [1, /cannot write/, 'no/a.png'],
      [1, /cannot write/, 'folder.png'],
      [1, /ball/, 'a.mp4', '--time', 1, '--eye=0,0,5', '--target=0,0,0', '--size', '16x16'],
    ]) {
      const result = desk.try('render', scene, '-o', ...words);
      assert.match(result.stderr, complaint);
      assert.equal(result.status, status, result.stderr);
    }
    assert.deepEqual(desk.list(), ['folder.png', 'scene.json']);
  });
});
