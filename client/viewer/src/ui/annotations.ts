// Overlays: contacts, paths, velocities, handles, and the mark of the chosen node.

import {Vector3} from 'three';

import type {Frame, NodeFrame} from '../../generated/kinema/v1/frame_pb';
import type {Contact} from '../../generated/kinema/v1/query_pb';
import {MARK_COLORS, Marks} from '../render/marks';
import {isBare} from '../world/picking';
import {TRAIL_SECONDS, Trails} from '../world/trails';

/** An arrow reaches to where a thing would be after this long. */
const ARROW_SECONDS = 0.2;
/** Frames farther apart than this say little of a velocity. */
const LONGEST_GAP_SECONDS = 0.5;
/** The arrow of the greatest force, as a share of the scene's size. */
const FORCE_ARROW = 0.08;

export class Annotations {
  readonly marks = new Marks();
  readonly shown = {contacts: false, paths: false, velocities: false, handles: false};
  chosen: bigint | undefined;
  contacts: readonly Contact[] = [];
  private readonly trails = new Trails();

  hasHandle(node: NodeFrame): boolean {
    return node.id === this.chosen || (this.shown.handles && isBare(node));
  }

  /** Every frame comes here, drawn or not. */
  record(frame: Frame): void {
    if (this.shown.paths || this.shown.velocities) this.trails.record(frame, this.chosen);
    else this.trails.all.clear();
  }

  clear(): void {
    this.trails.all.clear();
    this.contacts = [];
    this.marks.flush();
  }

  draw(frame: Frame, sceneSize: number): void {
    const {marks, shown} = this;
    if (shown.paths) this.drawPaths(frame.time);
    if (shown.velocities) this.drawVelocities(frame);
    if (shown.contacts) this.drawContacts(sceneSize);
    for (const node of frame.nodes.filter(node => this.hasHandle(node))) {
      marks.dot(
        new Vector3().fromArray(node.position),
        node.id === this.chosen ? MARK_COLORS.chosen : MARK_COLORS.handle,
      );
    }
    marks.flush();
  }

  private drawPaths(now: number): void {
    for (const samples of this.trails.all.values()) {
      for (let i = 1; i < samples.length; ++i) {
        const {point, time} = samples[i];
        this.marks.line(
          samples[i - 1].point,
          point,
          MARK_COLORS.path,
          1 - (now - time) / TRAIL_SECONDS,
        );
      }
    }
  }

  private drawVelocities({nodes}: Frame): void {
    const exact = new Map(
      nodes.filter(node => node.velocity.length > 0).map(node => [`${node.id}/`, node.velocity]),
    );
    for (const [key, samples] of this.trails.all) {
      const [now, before] = [samples[samples.length - 1], samples.at(-2)];
      const velocity = new Vector3().fromArray(exact.get(key) ?? [0, 0, 0]);
      if (!exact.has(key) && before && now.time - before.time < LONGEST_GAP_SECONDS) {
        velocity.subVectors(now.point, before.point).divideScalar(now.time - before.time);
      }
      if (velocity.lengthSq() > 0)
        this.marks.arrow(now.point, velocity.multiplyScalar(ARROW_SECONDS), MARK_COLORS.velocity);
    }
  }

  private drawContacts(sceneSize: number): void {
    const greatest = this.contacts
      .flatMap(({points}) => points)
      .reduce((most, point) => Math.max(most, point.normalForce), 0);
    for (const {points, normal} of this.contacts) {
      for (const {position, normalForce} of points) {
        if (!position || !normal) continue;
        const at = new Vector3().copy(position);
        this.marks.dot(at, MARK_COLORS.contact);
        if (normalForce <= 0) continue;
        this.marks.arrow(
          at,
          new Vector3()
            .copy(normal)
            .multiplyScalar(FORCE_ARROW * sceneSize * Math.sqrt(normalForce / greatest)),
          MARK_COLORS.contact,
        );
      }
    }
  }
}
