// Images and implicit solids, from the scene to the picture.

import assert from 'node:assert/strict';
import {describe, it} from 'node:test';

import {quartersPng} from '../viewer/support/models.mjs';
import {assertOutline, Lens} from '../viewer/support/outline.mjs';
import {PNG} from '../viewer/support/packages.mjs';
import {assertNear, matt, Screenshot} from '../viewer/support/screenshot.mjs';
import {FROM_THE_FRONT, useStudio} from '../viewer/support/studio.mjs';
import {assertSamePoint, useDesk} from './desk.mjs';

const SIDE = 100;

/** A red dot on black. */
function dotPng(across, down) {
  const png = new PNG({width: SIDE, height: SIDE});
  for (let i = 0; i < SIDE * SIDE; ++i) {
    const away = Math.hypot((i % SIDE) + 0.5 - across, Math.floor(i / SIDE) + 0.5 - down);
    png.data.set([away < 5 ? 255 : 0, 0, 0, 255], 4 * i);
  }
  return PNG.sync.write(png);
}

describe('shapes that change', () => {
  const studio = useStudio();
  const desk = useDesk();

  /** The brightest pixel of an image node, and the mean place of its red. */
  async function redOf(fields) {
    studio.write('a.png', dotPng(30, 40));
    studio.write('b.png', dotPng(60, 60));
    await studio.create('test', {nodes: [{name: 'a', ...fields}]});
    const {frame} = await studio.kinema.getSession({session: 'test', frame: {}});
    await studio.kinema.deleteSession({session: 'test'});
    const reds = frame.nodes[0].drawables[0].kind.value.pixels.filter((_, i) => i % 4 === 0);
    const mean = place =>
      reds.reduce((sum, red, i) => sum + red * (place(i) + 0.5), 0) /
      reds.reduce((sum, red) => sum + red, 0);
    return {peak: Math.max(...reds), at: [mean(i => i % SIDE), mean(i => Math.floor(i / SIDE))]};
  }

  it('an image morph meets half-way, where a dissolve would show both', async () => {
    const match = {from: [0.3, 0.4], to: [0.6, 0.6]};
    const lines = [{start: match, end: {from: [0.3, 0.7], to: [0.6, 0.9]}}];
    for (const way of [{grid: [match]}, {lines}]) {
      for (const amount of [0, 0.5, 1]) {
        const {peak, at} = await redOf({
          image: {file: 'a.png', morph: {to: 'b.png', amount, ...way}},
        });
        assert.equal(peak, 255);
        assertSamePoint(
          at,
          [30 + 30 * amount, 40 + 20 * amount],
          amount % 1 ? 0.3 : 1e-9,
          'the dot',
        );
      }
    }
    assertNear(
      (await redOf({image: {file: 'a.png', morph: {to: 'b.png', amount: 0.5}}})).peak,
      127.5,
      0.5,
    );
    await assert.rejects(
      redOf({image: {file: 'a.png', morph: {to: 'b.png', columns: 2, grid: [match, match]}}}),
      /grid\[1\]\.from: folds the grid.*lines/,
    );
  });

  it('each flat cage warps an image', async () => {
    const points = [
      [-2, -1, 0],
      [2, -1, 0],
      [0, 2, 0],
    ];
    // A quarter turn.
    const offsets = points.map(([x, y]) => [-y - x, x - y, 0]);
    for (const coordinates of ['barycentric', 'wachspress', 'mean_value', 'green']) {
      const {at} = await redOf({
        image: {file: 'a.png'},
        deformers: [{cage: {points, offsets, coordinates}}],
      });
      assertSamePoint(at, [40, 70], 0.01, coordinates);
    }
  });

  const SOLID = {
    name: 'a',
    material: matt('green'),
    implicit: {
      volume: true,
      parts: [{box: {size: [3, 1, 1]}, rounding: 0.2}, {sphere: {radius: 1.2}}],
    },
  };
  const distance = point =>
    Math.min(
      point.length() - 1.2,
      Math.hypot(
        ...[1.5, 0.5, 0.5].map((half, i) => Math.max(Math.abs(point.getComponent(i)) - half, 0)),
      ) - 0.2,
    );
  const VIEW = {eye: [2, 2, 6], target: [0, 0, 0]};

  it('the viewer and the renderer trace a volume of distances', async () => {
    const {shot, lens} = await studio.show([SOLID], VIEW);
    assertOutline(shot, 'green', lens.coverSolid(distance));
    for (const liquids of ['surface', 'particles']) {
      desk.run(
        'render',
        desk.scene([SOLID]),
        '-o',
        'a.png',
        '--size',
        '200x150',
        `--eye=${VIEW.eye}`,
        '--target=0,0,0',
        '--sky',
        'white',
        '--liquids',
        liquids,
      );
      const picture = new Screenshot(desk.read('a.png'));
      assertOutline(picture, 'green', new Lens(VIEW, picture).coverSolid(distance));
    }
  });

  it('the viewer and the renderer show an image the right way up', async () => {
    const node = {name: 'a', image: {file: 'q.png', width: 2}};
    for (const place of [studio, desk]) place.write('q.png', quartersPng());
    desk.run(
      'render',
      desk.scene([node]),
      '-o',
      'a.png',
      '--size',
      '200x150',
      '--eye=0,0,6',
      '--target=0,0,0',
    );
    for (const shot of [(await studio.show([node])).shot, new Screenshot(desk.read('a.png'))]) {
      const lens = new Lens(FROM_THE_FRONT, shot);
      const hues = [
        [-0.5, 0.5],
        [0.5, 0.5],
        [-0.5, -0.5],
        [0.5, -0.5],
      ].map(([x, y]) => shot.hue(lens.project([x, y, 0])));
      assert.deepEqual(hues, ['red', 'green', 'blue', 'yellow']);
    }
  });

  it('a ray meets an implicit solid itself, and not its coarse mesh', () => {
    const scene = desk.scene([
      {
        name: 'a',
        position: [0, 1, 0],
        scale: 2,
        collider: {},
        implicit: {spacing: 0.2, parts: [{torus: {radius: 1, tube_radius: 0.25}}]},
      },
    ]);
    const hitOf = x =>
      JSON.parse(
        desk.run('query', scene, 'ray', `--from=${x},5,0`, '--direction=0,-1,0', '--json').stdout,
      ).hits?.[0];
    assertNear(hitOf(2.3).distance, 4 - 0.4, 1e-5);
    assert.equal(hitOf(1.4), undefined);
  });
});
