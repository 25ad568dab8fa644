// Where things have lately been, from the frames that have come.

import {Matrix4, Vector3} from 'three';

import type {Frame, NodeFrame} from '../../generated/kinema/v1/frame_pb';
import {placeNode} from '../render/placements';
import {floats, integers} from '../service/packed';

export const TRAIL_SECONDS = 3;
const MOST_TRAILS = 400;
const MOST_SAMPLES = 200;

export interface Sample {
  time: number;
  point: Vector3;
}

/** Visits about `most` of a node's copies, particles, vertices or joints, or else its origin. */
function forEachSpot(
  node: NodeFrame,
  most: number,
  visit: (id: string, point: Vector3) => void,
): void {
  const none = new Uint8Array();
  let [packed, ids]: Uint8Array[] = [none, none];
  const {kind, instances} = node.drawables.at(0) ?? {};
  if (instances) [packed, ids] = [instances.positions, instances.ids];
  else if (kind?.case === 'points') [packed, ids] = [kind.value.positions, kind.value.ids];
  else if (kind?.case === 'mesh' || kind?.case === 'curves')
    packed = kind.value.vertices?.positions ?? none;
  else if (kind?.case === 'skeleton') packed = kind.value.jointMatrices;
  if (packed.length === 0) {
    visit('', new Vector3().fromArray(node.position));
    return;
  }

  const toWorld =
    kind?.case === 'skeleton' && !instances ? new Matrix4().fromArray(placeNode(node)) : undefined;
  const [width, offset] = toWorld ? [12, 9] : [3, 0];
  const [numbers, names] = [floats(packed), integers(ids)];
  const count = numbers.length / width;
  // A power of two, so that most trails last while the count changes.
  const every = 2 ** Math.max(0, Math.ceil(Math.log2(count / most)));
  for (let i = 0; i < count; ++i) {
    const id = names.at(i) ?? i;
    if ((Math.imul(id, 0x9e3779b1) >>> 8) % every !== 0) continue;
    const point = new Vector3().fromArray(numbers, width * i + offset);
    visit(String(id), toWorld ? point.applyMatrix4(toWorld) : point);
  }
}

export class Trails {
  /** By the node's id and the spot's, which is empty for an origin. Each is oldest first. */
  all = new Map<string, Sample[]>();

  /** With `only`, just that node leaves trails. */
  record({nodes, time}: Frame, only: bigint | undefined): void {
    const followed = nodes
      .filter(node =>
        only === undefined ? !node.hidden && node.drawables.length > 0 : node.id === only,
      )
      .slice(0, MOST_TRAILS);
    const before = this.all;
    this.all = new Map();
    for (const node of followed) {
      forEachSpot(node, MOST_TRAILS / Math.sqrt(followed.length), (id, point) => {
        const key = `${node.id}/${id}`;
        const kept = (before.get(key) ?? []).filter(
          sample => sample.time < time && sample.time > time - TRAIL_SECONDS,
        );
        this.all.set(key, [...kept.slice(-MOST_SAMPLES), {time, point}]);
      });
    }
  }
}
