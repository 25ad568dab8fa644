// Chooses the region to keep in view: where things have lately been, with room to spare.

import {Box3, Vector3} from 'three';

/** In the world's time. Long enough for a bounce or a stride, so the camera does not follow each. */
const MEMORY_SECONDS = 4;
const SLICE_SECONDS = 0.5;
/** Room on each side, as a share of the diagonal. */
const MARGIN = 0.06;
/** The region shrinks only once it is this many times too large. */
const SLACK = 1.6;

function diagonal(box: Box3): number {
  return box.getSize(new Vector3()).length();
}

export class Framing {
  readonly region = new Box3();
  private recent: {since: number; box: Box3}[] = [];

  forget(): void {
    this.recent = [];
    this.region.makeEmpty();
  }

  /** Whether `region` has changed. */
  see(bounds: Box3, time: number): boolean {
    this.recent = this.recent.filter(({since}) => since <= time && since > time - MEMORY_SECONDS);
    const slice = this.recent.at(-1);
    if (slice && time < slice.since + SLICE_SECONDS) slice.box.union(bounds);
    else this.recent.push({since: time, box: bounds.clone()});

    const wanted = this.recent.reduce((all, {box}) => all.union(box), new Box3());
    wanted.expandByScalar(MARGIN * diagonal(wanted));
    if (this.region.containsBox(bounds) && diagonal(this.region) < SLACK * diagonal(wanted))
      return false;
    this.region.copy(wanted);
    return true;
  }
}
