// A server reads STL itself, and `kinema-import` makes the same of it.

import assert from 'node:assert/strict';
import {describe, it} from 'node:test';

import {useDesk} from '../../pictures/desk.mjs';
import {assertRefused, assertSamePoints, converted} from './checks.mjs';

const [A, B, C, D] = [
  [0, 0, 0],
  [2, 0, 0],
  [2, 0, -3],
  [0, 0, -3],
];
const TRIANGLES = [
  [A, B, C],
  [A, C, D],
];

function text() {
  const facets = TRIANGLES.flatMap(corners => [
    'facet normal 0 1 0',
    'outer loop',
    ...corners.map(corner => `vertex ${corner.join(' ')}`),
    'endloop',
    'endfacet',
  ]);
  return ['solid plate', ...facets, 'endsolid plate', ''].join('\n');
}

function binary() {
  return Buffer.concat([
    Buffer.alloc(80),
    Buffer.from([TRIANGLES.length, 0, 0, 0]),
    ...TRIANGLES.flatMap(corners => [
      Buffer.from(new Float32Array([0, 1, 0, ...corners.flat()]).buffer),
      Buffer.alloc(2),
    ]),
  ]);
}

describe('STL', () => {
  const desk = useDesk();

  it('has the same corners as it is and converted', async () => {
    for (const content of [text(), binary()]) {
      await converted(desk, desk.write('plate.stl', content));
      for (const file of ['plate.stl', 'out.glb']) {
        const [{points}] = Object.values(desk.frames(file, '--steps', 0)[0].nodes);
        assert.equal(points.length, 4);
        assertSamePoints(points, [A, B, C, D], 0, file);
      }
    }
  });

  it('is refused if it is cut short', () => {
    assertRefused(desk, desk.write('a.stl', binary().subarray(0, 150)), /triangles/);
  });
});
