// Chooses where the camera should be: taking in where things have lately been, and seldom moving.

import {type Box3, Vector3} from 'three';

import type {Pose, Viewpoint} from '../render/viewpoint';
import {unionOf} from '../world/extent';

/** In the world's time. Long enough for a bounce or a stride, so the camera does not follow each. */
const MEMORY_SECONDS = 4;
const SLICE_SECONDS = 0.25;
/** The share of the picture that a new pose fills. */
const FILL = 0.88;
/** The camera closes in only once it is this many times too far. */
const SLACK = 1.35;

export class Framing {
  /** Undefined until something has been seen. */
  pose: Pose | undefined;
  private recent: {since: number; boxes: Box3[]}[] = [];

  constructor(private readonly view: Viewpoint) {}

  forget(): void {
    this.recent = [];
    this.pose = undefined;
  }

  /** Whether these boxes call for a new pose. */
  see(boxes: readonly Box3[], time: number): boolean {
    this.recent = this.recent.filter(({since}) => since <= time && since > time - MEMORY_SECONDS);
    const slice = this.recent.at(-1);
    if (slice?.boxes.length === boxes.length && time < slice.since + SLICE_SECONDS) {
      slice.boxes.forEach((box, i) => box.union(boxes[i]));
    } else {
      this.recent.push({since: time, boxes: boxes.map(box => box.clone())});
    }
    if (!this.pose) return true;
    const {target, distance} = this.pose;
    const inView = this.view.distanceFor(boxes, target, 1) <= distance;
    return !inView || distance > SLACK * this.best().distance;
  }

  /** Chooses a pose for the present direction of view, if anything has been seen. */
  choose(): Pose | undefined {
    if (this.recent.length > 0) this.pose = this.best();
    return this.pose;
  }

  /** Aimed at the middle of things, so that the view turns about them. */
  private best(): Pose {
    const boxes = this.recent.flatMap(slice => slice.boxes);
    const target = unionOf(boxes).getCenter(new Vector3());
    return {target, distance: this.view.distanceFor(boxes, target, FILL)};
  }
}
