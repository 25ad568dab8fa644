// A skin's joints as dual quaternions (Kavan et al. 2008), split as core/rig/dual_quaternions.cc
// splits them: a stretch of the rest pose, and then a rigid motion.

import {Matrix3, Matrix4, Quaternion, Vector3} from 'three';

import type {Rig, Skin} from '../../generated/kinema/v1/resource_pb';

const LEAST_VOLUME = 1e-7;
const MOST_ITERATIONS = 12;

export interface SplitJoint {
  stretch: Matrix4;
  real: Quaternion;
  dual: Quaternion;
}

/**
 * The rotation nearest to `matrix`, or to its negative if it mirrors; undefined if it flattens
 * space. Newton's iteration for the polar decomposition (Higham 1986).
 */
function nearestRotation(matrix: Matrix4): Quaternion | undefined {
  const turn = new Matrix3().setFromMatrix4(matrix).multiplyScalar(1 / matrix.getMaxScaleOnAxis());
  if (!(Math.abs(turn.determinant()) > LEAST_VOLUME)) return undefined;
  const other = new Matrix3();
  for (let i = 0, change = 1; i < MOST_ITERATIONS && change > 1e-8; ++i) {
    turn.multiplyScalar(1 / Math.cbrt(turn.determinant()));
    other.copy(turn).invert().transpose();
    change = 0;
    for (let k = 0; k < 9; ++k) {
      const step = (other.elements[k] - turn.elements[k]) / 2;
      turn.elements[k] += step;
      change += step * step;
    }
  }
  return new Quaternion().setFromRotationMatrix(new Matrix4().setFromMatrix3(turn)).normalize();
}

export class JointSplitter {
  /** Parents first, with indices into the skin. */
  private readonly order: {index: number; parent: number | undefined; center: Vector3}[];

  constructor(rig: Rig, skin: Skin, inverseBinds: readonly Matrix4[]) {
    const inSkin = new Map(skin.joints.map((joint, index) => [joint, index]));
    // For each of the rig's joints, the nearest one above it that the skin has.
    const above: (number | undefined)[] = [];
    for (const {parent} of rig.joints) {
      above.push(parent < 0 ? undefined : (inSkin.get(parent) ?? above[parent]));
    }
    this.order = [...skin.joints.keys()]
      .sort((a, b) => skin.joints[a] - skin.joints[b])
      .map(index => ({
        index,
        parent: above[skin.joints[index]],
        center: new Vector3().setFromMatrixPosition(inverseBinds[index].clone().invert()),
      }));
  }

  /** Takes a skinning matrix for each of the skin's joints. */
  split(matrices: readonly Matrix4[]): SplitJoint[] {
    const joints = Array<SplitJoint>(matrices.length);
    for (const {index, parent, center} of this.order) {
      const matrix = matrices[index];
      const above = parent === undefined ? undefined : joints[parent];
      const real = nearestRotation(matrix) ?? above?.real ?? new Quaternion();
      const stretch = new Matrix4().makeRotationFromQuaternion(real).transpose().multiply(matrix);
      stretch.setPosition(0, 0, 0);
      // A joint and its parent stretch its centre to one point, so the limb still bends about it.
      const shift = above
        ? center.clone().applyMatrix4(above.stretch).sub(center.clone().applyMatrix4(stretch))
        : new Vector3();
      stretch.setPosition(shift);
      const move = new Vector3().setFromMatrixPosition(matrix).sub(shift.applyQuaternion(real));
      const dual = new Quaternion(move.x / 2, move.y / 2, move.z / 2, 0).multiply(real);
      joints[index] = {stretch, real, dual};
    }
    return joints;
  }
}
