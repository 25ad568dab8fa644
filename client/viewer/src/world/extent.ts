// Gathers how far a frame's drawables reach.

import {Box3, type Plane, Vector3} from 'three';

/** A ground farther than this from everything else, in sizes of it, is not worth framing. */
const FARTHEST_GROUND = 20;

export class Extent {
  readonly box = new Box3();
  readonly grounds: Plane[] = [];
  /** The nodes' own positions, for want of anything better. */
  readonly origins = new Box3();

  /** Always finite, and never of no size. */
  bounds(): Box3 {
    const usable = (box: Box3): boolean => Number.isFinite(box.max.distanceTo(box.min));
    const bounds =
      [this.box, this.origins].find(usable)?.clone() ?? new Box3().expandByPoint(new Vector3());
    if (!usable(this.box) || bounds.min.equals(bounds.max)) bounds.expandByScalar(0.5);
    const center = bounds.getCenter(new Vector3());
    const reach = FARTHEST_GROUND * bounds.max.distanceTo(bounds.min);
    for (const ground of this.grounds) {
      if (Math.abs(ground.distanceToPoint(center)) < reach) {
        bounds.expandByPoint(ground.projectPoint(center, new Vector3()));
      }
    }
    return bounds;
  }
}
