// Small line drawings of things that have no surface. Only the orbit camera sees them.

import {BufferGeometry, Group, LineBasicMaterial, LineSegments, type Matrix4, Vector3} from 'three';

import type {Viewpoint} from './viewpoint';

/** The drawing's unit, as a share of its distance, so that its size on the screen is fixed. */
const SIZE = 0.045;

export type Point = [number, number, number];

/** The ends of the segments that join `corners` in a ring. */
export function ring(corners: readonly Point[]): Point[] {
  return corners.flatMap((corner, i) => [corner, corners[(i + 1) % corners.length]]);
}

/** The ends of the segments from the origin to each of `tips`. */
export function rays(tips: readonly Point[]): Point[] {
  return tips.flatMap((tip): Point[] => [[0, 0, 0], tip]);
}

export class Outlines extends Group {
  readonly material = new LineBasicMaterial({toneMapped: false});
  private geometry = new BufferGeometry();
  private drawing = '';

  /** Draws segments between pairs of `ends`, at each placement but not scaled by it. */
  update(ends: readonly Point[], placements: readonly Matrix4[]): void {
    if (ends.join() !== this.drawing) {
      this.drawing = ends.join();
      this.geometry.dispose();
      this.geometry = new BufferGeometry().setFromPoints(ends.map(end => new Vector3(...end)));
    }
    this.clear();
    for (const placement of placements) {
      const lines = new LineSegments(this.geometry, this.material);
      placement.decompose(lines.position, lines.quaternion, lines.scale);
      this.add(lines);
    }
  }

  fit(view: Viewpoint): void {
    for (const lines of this.children) {
      lines.visible = view.orbits;
      lines.scale.setScalar(SIZE * lines.position.distanceTo(view.camera.position));
    }
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
