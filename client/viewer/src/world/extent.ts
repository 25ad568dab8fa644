// Gathers how far a frame's drawables reach.

import {Box3, type Plane, Vector3} from 'three';

/** A ground farther than this from everything else, in sizes of it, is not worth framing. */
const FARTHEST_GROUND = 20;
/** Nodes beyond this many share boxes. */
const MOST_BOXES = 32;

/** The bounds of points come from about this many, however many there are. */
const SAMPLES = 2048;
/** The share at each end of an axis that may be strays, and so may be left out of the picture. */
const STRAY_SHARE = 0.01;

export function unionOf(boxes: readonly Box3[]): Box3 {
  return boxes.reduce((all, box) => all.union(box), new Box3());
}

export function boundsOfPoints(positions: Float32Array, radii: Float32Array): Box3 {
  const count = positions.length / 3;
  const samples = Math.min(count, SAMPLES);
  const sampled = (read: (point: number) => number): Float32Array =>
    Float32Array.from({length: samples}, (_, i) => read(Math.floor((i * count) / samples))).sort();
  const box = new Box3();
  if (count === 0) return box;
  const strays = Math.floor(STRAY_SHARE * samples);
  for (const axis of [0, 1, 2]) {
    const values = sampled(point => positions[3 * point + axis]);
    const [low, high] = [values[strays], values[samples - 1 - strays]];
    box.min.setComponent(axis, Math.max(values[0], low - (high - low) / 2));
    box.max.setComponent(axis, Math.min(values[samples - 1], high + (high - low) / 2));
  }
  return box.expandByScalar(sampled(point => radii[point % radii.length])[samples - 1]);
}

function isUsable({min, max}: Box3): boolean {
  return Number.isFinite(max.distanceTo(min));
}

export class Extent {
  /** Round the node that is being drawn. */
  readonly box = new Box3();
  readonly grounds: Plane[] = [];
  private readonly origins = new Box3();
  private readonly drawn: Box3[] = [];
  private drawnCount = 0;

  /** Whether nothing with a size is drawn, so that `boxes` can only guess. */
  get empty(): boolean {
    return this.drawnCount === 0;
  }

  finishNode(origin: Vector3): void {
    this.origins.expandByPoint(origin);
    if (isUsable(this.box))
      (this.drawn[this.drawnCount++ % MOST_BOXES] ??= new Box3()).union(this.box);
    this.box.makeEmpty();
  }

  /** Round what is worth seeing, more tightly than one box could be. Their union has a size. */
  boxes(): Box3[] {
    const guess = isUsable(this.origins) ? this.origins : new Box3(new Vector3(), new Vector3());
    const boxes = this.empty ? [guess] : [...this.drawn];
    const all = unionOf(boxes);
    if (this.empty || all.min.equals(all.max)) boxes[0] = all.expandByScalar(0.5);
    const center = all.getCenter(new Vector3());
    const reach = FARTHEST_GROUND * all.max.distanceTo(all.min);
    const feet = this.grounds
      .slice(0, MOST_BOXES)
      .filter(ground => Math.abs(ground.distanceToPoint(center)) < reach)
      .map(ground => new Box3().expandByPoint(ground.projectPoint(center, new Vector3())));
    return [...boxes, ...feet];
  }
}
