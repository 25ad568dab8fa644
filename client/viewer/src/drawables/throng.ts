// More copies than can be drawn in full. The nearest are, and the rest are impostors.

import {Box3, Group, Sphere, Vector3, type WebGLRenderer} from 'three';

import {type Drawable, type Instances, ShapeKind} from '../../generated/kinema/v1/frame_pb';
import {Impostors} from '../render/impostors';
import {IN_WORLD_SPACE, placeInstances} from '../render/placements';
import type {Viewpoint} from '../render/viewpoint';
import {floats, integers} from '../service/packed';
import {Extent} from '../world/extent';
import type {Resources} from '../world/resources';
import type {DrawableView, DrawContext} from './view';

/** For one drawable. */
const MOST_TRIANGLES = 3_000_000;
/** More than this many keep the processor busy, however plain they are. */
const MOST_IN_FULL = 30_000;
const LEAST_IN_FULL = 50;
const TRIANGLES_OF_A_ROUND_SHAPE = 100;
const TRIANGLES_OF_A_BONE = 200;
const DISTANCE_SAMPLES = 4096;

/** How many copies of a drawable are drawn in full. */
export function mostInFull(kind: Drawable['kind'], resources: Resources): number {
  const trianglesOf = (id: bigint): number => resources.geometry(id).message.triangles.length / 3;
  let triangles: number;
  if (kind.case === 'shape' && kind.value.kind !== ShapeKind.PLANE) {
    triangles = TRIANGLES_OF_A_ROUND_SHAPE;
  } else if (kind.case === 'mesh') {
    triangles = trianglesOf(kind.value.geometry);
  } else if (kind.case === 'skeleton') {
    const {parts, joints} = resources.rig(kind.value.rig);
    triangles =
      parts.reduce((sum, part) => sum + trianglesOf(part.geometry), 0) ||
      TRIANGLES_OF_A_BONE * joints.length;
  } else {
    return Infinity;
  }
  return Math.max(LEAST_IN_FULL, Math.min(MOST_IN_FULL, Math.floor(MOST_TRIANGLES / triangles)));
}

/** What a context says of these instances. */
export function describeCopies(
  instances: Instances,
): Pick<DrawContext, 'placements' | 'tints' | 'poses'> {
  return {
    placements: placeInstances(instances),
    tints: instances.colors.length > 0 ? instances.colors : undefined,
    poses: instances.poses.length > 0 ? integers(instances.poses) : undefined,
  };
}

function someOf(instances: Instances, chosen: readonly number[]): Instances {
  const pick = (packed: Uint8Array, width: number): Uint8Array => {
    const all = integers(packed);
    const some = new Uint32Array(all.length > 0 ? width * chosen.length : 0);
    for (let i = 0; i < some.length; ++i)
      some[i] = all[width * chosen[Math.floor(i / width)] + (i % width)];
    return new Uint8Array(some.buffer);
  };
  const {positions, rotations, scales, colors, poses} = instances;
  return {
    ...instances,
    positions: pick(positions, 3),
    rotations: pick(rotations, 4),
    scales: pick(scales, 3),
    colors: pick(colors, 1),
    poses: pick(poses, 1),
  };
}

export interface Throng {
  data: unknown;
  instances: Instances;
  mostInFull: number;
}

export class ThrongView implements DrawableView<Throng> {
  readonly object = new Group();
  private readonly impostors: Impostors;
  private shown?: {throng: Throng; context: DrawContext};
  /** The look and size that the impostors' pictures were taken of. */
  private photographed = '';

  /** `full` draws the drawable's copies. */
  constructor(
    private readonly full: DrawableView<unknown>,
    {instances}: Throng,
  ) {
    this.impostors = new Impostors(Math.ceil(instances.positions.length / 8));
    this.object.add(full.object, this.impostors);
  }

  fits({data, instances}: Throng, context: DrawContext): boolean {
    return (
      this.full.fits(data, context) && instances.positions.length / 12 <= this.impostors.capacity
    );
  }

  update(throng: Throng, context: DrawContext): void {
    this.shown = {throng, context};
    this.impostors.place(throng.instances);
    context.extent.box.union(new Box3().setFromArray(floats(throng.instances.positions)));
  }

  beforeRender({camera}: Viewpoint, renderer: WebGLRenderer): void {
    if (!this.shown) return;
    const {data, instances, mostInFull} = this.shown.throng;
    const context = {...this.shown.context, extent: new Extent()};
    this.full.update(data, {...context, placements: IN_WORLD_SPACE});
    const bounds = context.extent.box.getBoundingSphere(new Sphere());
    // Coarse, so that a stride does not call for new pictures.
    const look = [context.appearance?.color, Math.round(Math.log2(bounds.radius) / 2)].join();
    if (look !== this.photographed) this.impostors.photograph(renderer, this.full.object, bounds);
    this.photographed = look;

    const positions = floats(instances.positions);
    const count = positions.length / 3;
    const point = new Vector3();
    const distanceOf = (copy: number): number =>
      point.fromArray(positions, 3 * copy).distanceTo(camera.position);
    // The golden ratio keeps the samples out of step with any lattice.
    const samples = Float32Array.from({length: DISTANCE_SAMPLES}, (_, i) =>
      distanceOf(Math.floor(((0.618034 * i) % 1) * count)),
    ).sort();
    const nearest = samples[Math.floor((DISTANCE_SAMPLES * mostInFull) / count)];
    const chosen: number[] = [];
    for (let copy = 0; copy < count; ++copy) if (distanceOf(copy) < nearest) chosen.push(copy);
    this.impostors.nearest.value = nearest;
    this.full.update(data, {...context, ...describeCopies(someOf(instances, chosen))});
  }

  dispose(): void {
    this.full.dispose();
    this.impostors.dispose();
  }
}
