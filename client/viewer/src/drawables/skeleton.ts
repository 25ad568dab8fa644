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
      );
    });
  }

  dispose(): void {
    for (const surface of this.surfaces) surface.dispose();
    this.skin?.dispose();
  }
}

export class SkeletonView implements DrawableView<SkeletonDrawable> {
  readonly object = new Group();
  private readonly rig: Rig;
  private readonly dualQuaternion: boolean;
  private readonly joints: Matrix4[];
  private readonly parts: Part[];
  private readonly bones: Bones;

  constructor({rig: id, dualQuaternion}: SkeletonDrawable, {resources}: DrawContext) {
    const rig = resources.rig(id);
    this.rig = rig;
    this.dualQuaternion = dualQuaternion;
    this.joints = rig.joints.map(() => new Matrix4());
    this.parts = rig.parts.map(
      part => new Part(part, resources.geometry(part.geometry), rig, dualQuaternion),
    );
    this.bones = new Bones(rig);
    this.object.add(this.bones);
    for (const surface of this.parts.flatMap(part => part.surfaces)) this.object.add(surface);
  }

  fits({rig, dualQuaternion}: SkeletonDrawable, {resources}: DrawContext): boolean {
    return resources.rig(rig) === this.rig && dualQuaternion === this.dualQuaternion;
  }

  update({jointMatrices, morphWeights}: SkeletonDrawable, context: DrawContext): void {
    const matrices = floats(jointMatrices);
    const weights = floats(morphWeights);
    this.joints.forEach((joint, i) => readAffine(matrices, i, joint));
    for (const part of this.parts) part.update(this.joints, weights, context);
    this.bones.visible = this.parts.length === 0 || context.overlays.skeletons;
    if (this.bones.visible) this.bones.update(this.joints, context);
  }

  dispose(): void {
    for (const part of this.parts) part.dispose();
    this.bones.dispose();
  }
}
