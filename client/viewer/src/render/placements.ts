// Lists of matrices that say where a thing is drawn, once or many times.

import {type Box3, Matrix4, Quaternion, Vector3} from 'three';

import type {Instances, NodeFrame} from '../../generated/kinema/v1/frame_pb';
import {floats} from '../service/packed';

/** 16 floats a placement, column by column. */
export type Placements = Float32Array;

export const IN_WORLD_SPACE: Placements = Float32Array.from(new Matrix4().elements);

/** The least extent along an axis, as a share of the whole. At zero there are no normals. */
export const THINNEST = 1e-4;

const left = new Matrix4();
const right = new Matrix4();
const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();
const corner = new Vector3();

/** Reads matrix `index` of an array that has the wire's 12 floats for each. */
export function readAffine(m: ArrayLike<number>, index: number, out: Matrix4): Matrix4 {
  const i = 12 * index;
  // prettier-ignore
  return out.set(
    m[i], m[i + 3], m[i + 6], m[i + 9],
    m[i + 1], m[i + 4], m[i + 7], m[i + 10],
    m[i + 2], m[i + 5], m[i + 8], m[i + 11],
    0, 0, 0, 1,
  );
}

function readTransform(
  positions: ArrayLike<number>,
  rotations: ArrayLike<number>,
  scales: ArrayLike<number>,
  index: number,
): Matrix4 {
  position.fromArray(positions, 3 * index);
  rotation.fromArray(rotations, 4 * index);
  if (scales.length === 0) return left.compose(position, rotation, scale.setScalar(1));
  const least = THINNEST * scale.fromArray(scales, 3 * index).length();
  scale.set(scale.x || least, scale.y || least, scale.z || least);
  return left.compose(position, rotation, scale);
}

export function placeNode(node: NodeFrame): Placements {
  const matrix =
    node.matrix.length > 0
      ? readAffine(node.matrix, 0, left)
      : readTransform(node.position, node.rotation, node.scale, 0);
  return new Float32Array(matrix.elements);
}

export function placeInstances(instances: Instances): Placements {
  const positions = floats(instances.positions);
  const rotations = floats(instances.rotations);
  const scales = floats(instances.scales);
  const count = positions.length / 3;
  const placements = new Float32Array(16 * count);
  for (let i = 0; i < count; ++i) {
    readTransform(positions, rotations, scales, i).toArray(placements, 16 * i);
  }
  return placements;
}

/** Each of `inner` carried by each of `outer`. */
export function carry(outer: Placements, inner: Placements | Matrix4): Placements {
  const locals = inner instanceof Matrix4 ? inner.elements : inner;
  const placements = new Float32Array((outer.length * locals.length) / 16);
  let next = 0;
  for (let i = 0; i < outer.length; i += 16) {
    for (let j = 0; j < locals.length; j += 16, next += 16) {
      left.fromArray(outer, i).multiply(right.fromArray(locals, j)).toArray(placements, next);
    }
  }
  return placements;
}

/** Grows `bounds` to hold `box` at each placement (Arvo 1990). */
export function includePlaced(bounds: Box3, box: Box3, m: ArrayLike<number>): void {
  if (box.isEmpty()) return;
  const {x, y, z} = box.getCenter(position);
  const half = box.getSize(scale).multiplyScalar(0.5);
  const middle = (i: number): number => m[i] * x + m[i + 4] * y + m[i + 8] * z + m[i + 12];
  const reach = (i: number): number =>
    Math.abs(m[i]) * half.x + Math.abs(m[i + 4]) * half.y + Math.abs(m[i + 8]) * half.z;
  for (let i = 0; i < m.length; i += 16) {
    position.set(middle(i), middle(i + 1), middle(i + 2));
    corner.set(reach(i), reach(i + 1), reach(i + 2));
    bounds.expandByPoint(position.add(corner));
    bounds.expandByPoint(position.addScaledVector(corner, -2));
  }
}
