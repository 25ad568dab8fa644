// A skeleton as animators know it: a ball at each joint, and an octahedron towards each child.

import {Box3, Group, LatheGeometry, Matrix4, SphereGeometry, Vector2, Vector3} from 'three';

import type {DrawContext} from '../drawables/view';
import type {Rig} from '../../generated/kinema/v1/resource_pb';
import {PLAIN} from './paint';
import {carry, includePlaced} from './placements';
import {Surface, type SurfaceOptions} from './surface';

const BONE = new LatheGeometry([new Vector2(0, 0), new Vector2(1, 0.18), new Vector2(0, 1)], 4);
const JOINT = new SphereGeometry(1, 12, 8);
const BONE_LOOK = {...PLAIN, color: [0.93, 0.88, 0.76, 1]};
const JOINT_LOOK = {...PLAIN, color: [1, 0.58, 0.16, 1]};
/** A bone's greatest radius, as a share of its length and of the skeleton's size. */
const WIDTH_BY_LENGTH = 0.16;
const WIDTH_BY_SIZE = 0.022;
/** The radius of a joint that has no bone to go by. */
const LONE_JOINT_RADIUS = 0.02;

const OVER_MESHES: SurfaceOptions = {
  overlay: true,
  adjust: material => Object.assign(material, {depthTest: false, transparent: true}),
};

interface Bone {
  from: number;
  /** A joint, or a point in the space of `from`. */
  to: number | Vector3;
}

/** Rolls with `joint`, so that twists show. */
function boneMatrix(joint: Matrix4, head: Vector3, tail: Vector3, width: number): Matrix4 {
  const along = tail.clone().sub(head);
  const [x, z] = [0, 2].map(axis =>
    new Vector3().setFromMatrixColumn(joint, axis).normalize().cross(along),
  );
  const side = (x.lengthSq() > 0.4 * along.lengthSq() ? x : z).setLength(width);
  return new Matrix4()
    .makeBasis(side, along, side.clone().cross(along).setLength(width))
    .setPosition(head);
}

export class Bones extends Group {
  private readonly shownJoints: number[];
  private readonly bones: Bone[] = [];
  private readonly boneSurface: Surface;
  private readonly jointSurface: Surface;
  private readonly overMeshes: boolean;

  constructor(rig: Rig) {
    super();
    this.overMeshes = rig.parts.length > 0;
    // Every node of a model is a joint, but where there are skins only theirs are bones.
    const shown = new Set(
      rig.skins.length > 0 ? rig.skins.flatMap(skin => skin.joints) : rig.joints.keys(),
    );
    this.shownJoints = [...shown];
    for (const joint of shown) {
      const {parent, tip} = rig.joints[joint];
      if (shown.has(parent)) this.bones.push({from: parent, to: joint});
      if (tip.length > 0) this.bones.push({from: joint, to: new Vector3().fromArray(tip)});
    }
    const options = this.overMeshes ? OVER_MESHES : {};
    this.boneSurface = new Surface(BONE, {...options, flatShading: true});
    this.jointSurface = new Surface(JOINT, options);
    this.add(this.boneSurface, this.jointSurface);
  }

  update(
    joints: readonly Matrix4[],
    {placements, appearance, resources, extent}: DrawContext,
  ): void {
    const heads = joints.map(joint => new Vector3().setFromMatrixPosition(joint));
    const tails = this.bones.map(({from, to}) =>
      to instanceof Vector3 ? to.clone().applyMatrix4(joints[from]) : heads[to],
    );
    const box = new Box3().setFromPoints([
      ...this.shownJoints.map(joint => heads[joint]),
      ...tails,
    ]);
    const widest = WIDTH_BY_SIZE * box.getSize(new Vector3()).length() || LONE_JOINT_RADIUS;

    const narrowest = joints.map(() => widest);
    const bones = new Float32Array(16 * this.bones.length);
    let count = 0;
    this.bones.forEach(({from, to}, i) => {
      const width = Math.min(WIDTH_BY_LENGTH * heads[from].distanceTo(tails[i]), widest);
      if (width < 1e-3 * widest) return;
      boneMatrix(joints[from], heads[from], tails[i], width).toArray(bones, 16 * count++);
      for (const joint of typeof to === 'number' ? [from, to] : [from]) {
        narrowest[joint] = Math.min(narrowest[joint], width);
      }
    });
    const balls = new Float32Array(16 * this.shownJoints.length);
    this.shownJoints.forEach((joint, i) => {
      const radius = 0.7 * narrowest[joint];
      new Matrix4()
        .makeScale(radius, radius, radius)
        .setPosition(heads[joint])
        .toArray(balls, 16 * i);
    });

    const own = this.overMeshes ? undefined : appearance;
    this.boneSurface.update(
      carry(placements, bones.subarray(0, 16 * count)),
      own ?? BONE_LOOK,
      resources,
    );
    this.jointSurface.update(carry(placements, balls), own ?? JOINT_LOOK, resources);
    if (!this.overMeshes) includePlaced(extent.box, box.expandByScalar(widest), placements);
  }

  override dispose(): void {
    this.boneSurface.dispose();
    this.jointSurface.dispose();
  }
}
