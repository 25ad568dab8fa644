// A posed rig: its meshes, morphed and skinned on the GPU, and its bones.

import {Box3, Group, Matrix4, Vector3} from 'three';

import type {SkeletonDrawable} from '../../generated/kinema/v1/frame_pb';
import type {Rig, RigPart} from '../../generated/kinema/v1/resource_pb';
import {Bones} from '../render/bones';
import {PLAIN} from '../render/paint';
import {carry, includePlaced, readAffine} from '../render/placements';
import {SkinPose} from '../render/skinning';
import {Surface} from '../render/surface';
import {floats} from '../service/packed';
import type {GeometryResource} from '../world/geometry_resource';
import type {Resources} from '../world/resources';
import type {DrawableView, DrawContext} from './view';

/** One mesh of a rig. */
class Part {
  /** One for each run of triangles. */
  readonly surfaces: Surface[];
  private readonly skin?: SkinPose;

  constructor(
    private readonly message: RigPart,
    private readonly geometry: GeometryResource,
    rig: Rig,
    dualQuaternion: boolean,
  ) {
    if (message.skin !== undefined && geometry.message.influences > 0) {
      this.skin = new SkinPose(rig, rig.skins[message.skin], geometry, dualQuaternion);
    }
    const options = {...geometry.shading, shape: this.skin ? [this.skin.patch] : []};
    let end = 0;
    this.surfaces = message.runs.map(({count}) => {
      end += count;
      return new Surface(geometry.triangles(end - count, count), options);
    });
  }

  update(joints: readonly Matrix4[], allWeights: Float32Array, context: DrawContext): void {
    const {message, geometry} = this;
    const weights = geometry.morphBoxes.map((_, i) => allWeights.at(message.firstMorph + i) ?? 0);
    const morphReach = new Box3(new Vector3(), new Vector3());
    geometry.morphBoxes.forEach(({min, max}, i) => {
      morphReach.min.addScaledVector(weights[i] < 0 ? max : min, weights[i]);
      morphReach.max.addScaledVector(weights[i] < 0 ? min : max, weights[i]);
    });

    const box = new Box3();
    if (!this.skin) {
      box.min.addVectors(geometry.box.min, morphReach.min);
      box.max.addVectors(geometry.box.max, morphReach.max);
    }
    const placements = carry(
      context.placements,
      this.skin?.update(joints, morphReach, box) ?? joints[message.joint],
    );
    includePlaced(context.extent.box, box, placements);

    this.surfaces.forEach((surface, i) => {
      surface.morphWeights = weights.length > 0 ? weights : undefined;
      surface.update(
        placements,
        context.appearance ?? message.runs[i].appearance ?? PLAIN,
        context.resources,
        context.tints,
      );
    });
  }

  dispose(): void {
    for (const surface of this.surfaces) surface.dispose();
    this.skin?.dispose();
  }
}

/** The rig in one pose. */
class Figure extends Group {
  private readonly joints: Matrix4[];
  private readonly parts: Part[];
  private readonly bones: Bones;

  constructor(rig: Rig, dualQuaternion: boolean, resources: Resources) {
    super();
    this.joints = rig.joints.map(() => new Matrix4());
    this.parts = rig.parts.map(
      part => new Part(part, resources.geometry(part.geometry), rig, dualQuaternion),
    );
    this.bones = new Bones(rig);
    this.add(this.bones);
    for (const surface of this.parts.flatMap(part => part.surfaces)) this.add(surface);
  }

  update(matrices: Float32Array, pose: number, weights: Float32Array, context: DrawContext): void {
    this.joints.forEach((joint, i) => readAffine(matrices, pose * this.joints.length + i, joint));
    for (const part of this.parts) part.update(this.joints, weights, context);
    this.bones.visible = this.parts.length === 0 || context.overlays.skeletons;
    if (this.bones.visible) this.bones.update(this.joints, context);
  }

  override dispose(): void {
    for (const part of this.parts) part.dispose();
    this.bones.dispose();
  }
}

/** For each pose that some instances take, a context with only those. */
function splitByPose(context: DrawContext): Map<number, DrawContext> {
  const {poses, placements, tints} = context;
  if (!poses) return new Map([[0, context]]);
  const takers = new Map<number, number[]>();
  poses.forEach((pose, i) => {
    const list = takers.get(pose) ?? [];
    list.push(i);
    takers.set(pose, list);
  });
  const contexts = new Map<number, DrawContext>();
  for (const [pose, list] of takers) {
    const own = new Float32Array(16 * list.length);
    const ownTints = tints && new Uint8Array(4 * list.length);
    list.forEach((i, k) => {
      own.set(placements.subarray(16 * i, 16 * i + 16), 16 * k);
      if (tints) ownTints?.set(tints.subarray(4 * i, 4 * i + 4), 4 * k);
    });
    contexts.set(pose, {...context, placements: own, tints: ownTints});
  }
  return contexts;
}

export class SkeletonView implements DrawableView<SkeletonDrawable> {
  readonly object = new Group();
  private readonly rig: Rig;
  private readonly dualQuaternion: boolean;
  private readonly figures: Figure[] = [];

  constructor({rig, dualQuaternion}: SkeletonDrawable, {resources}: DrawContext) {
    this.rig = resources.rig(rig);
    this.dualQuaternion = dualQuaternion;
  }

  fits({rig, dualQuaternion}: SkeletonDrawable, {resources}: DrawContext): boolean {
    return resources.rig(rig) === this.rig && dualQuaternion === this.dualQuaternion;
  }

  update({jointMatrices, morphWeights}: SkeletonDrawable, context: DrawContext): void {
    const matrices = floats(jointMatrices);
    const weights = floats(morphWeights);
    const contexts = [...splitByPose(context)];
    while (this.figures.length < contexts.length) {
      const figure = new Figure(this.rig, this.dualQuaternion, context.resources);
      this.figures.push(figure);
      this.object.add(figure);
    }
    this.figures.forEach((figure, i) => (figure.visible = i < contexts.length));
    contexts.forEach(([pose, own], i) => {
      this.figures[i].update(matrices, pose, weights, own);
    });
  }

  dispose(): void {
    for (const figure of this.figures) figure.dispose();
  }
}
