// What lies under the mouse, worked out from the frame alone.

import {Box3, Matrix4, type Ray, Sphere, Vector3} from 'three';

import {
  type Drawable,
  type Frame,
  type NodeFrame,
  ShapeKind,
} from '../../generated/kinema/v1/frame_pb';
import {sizeOf} from '../drawables/shape';
import {IN_WORLD_SPACE, placeInstances, placeNode, readAffine} from '../render/placements';
import {quoteName} from '../service/address';
import {floats, integers} from '../service/packed';
import type {Resources} from './resources';

/** How near a ray must pass to a bone, as a share of its skeleton's size. */
const LIMB_RADIUS = 0.06;
const MOST_TRIANGLES_TRIED = 300_000;

export interface Pick {
  node: NodeFrame;
  /** Of the node, or of its copy or joint. */
  address: string;
  point: Vector3;
  /** Whether it seems to be a body or a thing that bends, or is a handle. */
  isLoose: boolean;
}

export interface Pointer {
  ray: Ray;
  /** The angle within which a thin thing counts as hit. */
  slack: number;
}

/** A node that has nothing to show where it is. */
export function isBare({drawables, hidden}: NodeFrame): boolean {
  return hidden || drawables.length === 0;
}

class Picker {
  best: Pick | undefined;
  private nearest = Infinity;

  constructor(
    private readonly pointer: Pointer,
    private readonly resources: Resources,
  ) {}

  /** A handle is drawn over everything, and so comes first. */
  tryHandle(node: NodeFrame): void {
    const point = new Vector3().fromArray(node.position);
    if (this.passes(point, 0))
      this.offer({node, address: quoteName(node.name), point, isLoose: true}, 0);
  }

  tryDrawable(node: NodeFrame, {kind, instances, appearance}: Drawable): void {
    const deformed =
      kind.case === 'mesh' || kind.case === 'curves' ? kind.value.vertices : undefined;
    const vertices = deformed && floats(deformed.positions);
    const isLoose =
      node.velocity.length > 0 ||
      (!!deformed && !appearance?.refractiveIndex && deformed.colors.length === 0);
    const placements = instances
      ? placeInstances(instances)
      : deformed
        ? IN_WORLD_SPACE
        : placeNode(node);
    const ids = instances && integers(instances.ids);
    const box = this.boxOf(kind, vertices, !!instances);
    const [toWorld, toLocal, ray] = [new Matrix4(), new Matrix4(), this.pointer.ray.clone()];
    for (let i = 0; i < placements.length / 16; ++i) {
      toWorld.fromArray(placements, 16 * i);
      const offer = (point: Vector3, part = ids ? `[${ids.at(i) ?? i}]` : ''): void =>
        this.offer({node, address: quoteName(node.name) + part, point, isLoose});
      if (kind.case === 'curves' && vertices) this.tryPoints(vertices, kind.value.radius, offer);
      if (kind.case === 'skeleton' && !instances)
        this.tryBones(kind.value.rig, floats(kind.value.jointMatrices), toWorld, offer);
      if (!box) continue;
      ray.copy(this.pointer.ray).applyMatrix4(toLocal.copy(toWorld).invert());
      let hit = ray.intersectBox(box, new Vector3());
      if (hit && kind.case === 'shape' && kind.value.kind === ShapeKind.SPHERE) {
        hit = ray.intersectSphere(new Sphere(new Vector3(), kind.value.radius), hit);
      } else if (hit && kind.case === 'mesh') {
        hit = this.hitTriangles(ray, kind.value.geometry, vertices);
      }
      if (hit) offer(hit.applyMatrix4(toWorld));
    }
  }

  private boxOf(
    kind: Drawable['kind'],
    vertices: Float32Array | undefined,
    isRepeated: boolean,
  ): Box3 | undefined {
    if (kind.case === 'mesh')
      return vertices
        ? new Box3().setFromArray(vertices)
        : this.resources.geometry(kind.value.geometry).box;
    if (kind.case === 'skeleton' && isRepeated) {
      const matrices = floats(kind.value.jointMatrices);
      const joints = this.resources
        .rig(kind.value.rig)
        .joints.map((_, i) => new Vector3().fromArray(matrices, 12 * i + 9));
      return new Box3().setFromPoints(joints);
    }
    if (kind.case !== 'shape' || kind.value.hollow || kind.value.kind === ShapeKind.PLANE)
      return undefined;
    return new Box3().setFromCenterAndSize(new Vector3(), sizeOf(kind.value));
  }

  private hitTriangles(
    ray: Ray,
    geometry: bigint,
    vertices: Float32Array | undefined,
  ): Vector3 | null {
    const {triangles, positions} = this.resources.geometry(geometry).message;
    const places = vertices ?? floats(positions);
    const [a, b, c, hit] = Array.from({length: 4}, () => new Vector3());
    let nearest: Vector3 | null = null;
    for (let i = 0; i < Math.min(triangles.length, 3 * MOST_TRIANGLES_TRIED); i += 3) {
      a.fromArray(places, 3 * triangles[i]);
      b.fromArray(places, 3 * triangles[i + 1]);
      c.fromArray(places, 3 * triangles[i + 2]);
      if (!ray.intersectTriangle(a, b, c, false, hit)) continue;
      if (!nearest || hit.distanceTo(ray.origin) < nearest.distanceTo(ray.origin))
        nearest = hit.clone();
    }
    return nearest;
  }

  private tryPoints(
    positions: Float32Array,
    radius: number,
    offer: (point: Vector3) => void,
  ): void {
    const point = new Vector3();
    for (let i = 0; i < positions.length; i += 3)
      if (this.passes(point.fromArray(positions, i), radius)) offer(point.clone());
  }

  private tryBones(
    rig: bigint,
    matrices: Float32Array,
    toWorld: Matrix4,
    offer: (point: Vector3, part: string) => void,
  ): void {
    const {joints} = this.resources.rig(rig);
    const heads = joints.map((_, i) =>
      new Vector3().setFromMatrixPosition(
        readAffine(matrices, i, new Matrix4()).premultiply(toWorld),
      ),
    );
    const radius = LIMB_RADIUS * new Box3().setFromPoints(heads).getSize(new Vector3()).length();
    joints.forEach(({parent}, i) => {
      const owner = parent < 0 ? i : parent;
      const point = new Vector3();
      this.pointer.ray.distanceSqToSegment(heads[owner], heads[i], undefined, point);
      if (this.passes(point, radius)) offer(point, `/${quoteName(joints[owner].name)}`);
    });
  }

  private passes(point: Vector3, radius: number): boolean {
    const {ray, slack} = this.pointer;
    return ray.distanceToPoint(point) < radius + slack * point.distanceTo(ray.origin);
  }

  private offer(pick: Pick, distance = pick.point.distanceTo(this.pointer.ray.origin)): void {
    if (distance >= this.nearest) return;
    this.nearest = distance;
    this.best = pick;
  }
}

export function pick(
  frame: Frame,
  resources: Resources,
  pointer: Pointer,
  hasHandle: (node: NodeFrame) => boolean,
): Pick | undefined {
  const picker = new Picker(pointer, resources);
  for (const node of frame.nodes) {
    if (hasHandle(node)) picker.tryHandle(node);
    if (!node.hidden) for (const drawable of node.drawables) picker.tryDrawable(node, drawable);
  }
  return picker.best;
}
