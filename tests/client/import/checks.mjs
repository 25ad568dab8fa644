// What the tests of each format ask of a conversion.

import assert from 'node:assert/strict';

import validator from '../../../client/viewer/node_modules/gltf-validator/index.js';
import {program} from '../../../client/viewer/tools/server.ts';

/** The file as `kinema-import` writes it, once Khronos's validator has passed it. */
export async function converted(desk, name) {
  const {status, stderr} = desk.spawn(program('kinema-import'), [name, '-o', 'out.glb']);
  assert.equal(status, 0, stderr);
  const bytes = desk.read('out.glb');
  const {issues} = await validator.validateBytes(new Uint8Array(bytes));
  assert.deepEqual(issues.messages.filter(({severity}) => severity === 0).slice(0, 3), []);
  const end = 20 + bytes.readUInt32LE(12);
  const gltf = JSON.parse(bytes.subarray(20, end));
  const view = index => {
    const {byteOffset, byteLength} = gltf.bufferViews[index];
    return bytes.subarray(end + 8 + byteOffset).subarray(0, byteLength);
  };
  const floats = index => [
    ...new Float32Array(new Uint8Array(view(gltf.accessors[index].bufferView)).buffer),
  ];
  return {...gltf, view, floats, warnings: stderr};
}

export function assertRefused(desk, name, pattern) {
  const {status, stdout, stderr} = desk.try('check', name);
  assert.deepEqual([status, stdout], [1, ''], stderr);
  assert.ok(stderr.includes(name), stderr);
  assert.match(stderr, pattern);
}

/** The farthest that a point of either set is from the other set. */
function gapBetween(some, others) {
  const oneWay = (from, to) =>
    from.reduce((worst, [x, y, z]) => {
      let least = Infinity;
      for (const p of to)
        least = Math.min(least, (p[0] - x) ** 2 + (p[1] - y) ** 2 + (p[2] - z) ** 2);
      return Math.max(worst, least);
    }, 0);
  return Math.sqrt(Math.max(oneWay(some, others), oneWay(others, some)));
}

export function assertSamePoints(actual, expected, tolerance, what) {
  const gap = gapBetween(actual, expected);
  assert.ok(gap <= tolerance, `${what}: the points are off by ${gap}`);
}
