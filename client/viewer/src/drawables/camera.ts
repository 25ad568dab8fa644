// A camera, as the outline of its frustum with a peak on top.

import {MathUtils, Matrix4} from 'three';

import type {CameraDrawable} from '../../generated/kinema/v1/frame_pb';
import {Outlines, type Point, rays, ring} from '../render/outlines';
import type {Viewpoint} from '../render/viewpoint';
import type {DrawableView, DrawContext} from './view';

/** For a camera that leaves its aspect to the viewer. */
const USUAL_ASPECT = 1.5;

export class CameraView implements DrawableView<CameraDrawable> {
  readonly object = new Outlines();

  fits(): boolean {
    return true;
  }

  update({fieldOfViewDegrees, aspect}: CameraDrawable, {placements}: DrawContext): void {
    const half = MathUtils.degToRad(fieldOfViewDegrees / 2);
    const [y, z] = [Math.sin(half), Math.cos(half)];
    const x = y * (aspect || USUAL_ASPECT);
    const corners: Point[] = [[x, y, z], [-x, y, z], [-x, -y, z], [x, -y, z]]; // prettier-ignore
    const peak: Point[] = [[x / 2, y, z], [0, 1.6 * y, z], [-x / 2, y, z]]; // prettier-ignore
    this.object.update(
      [...rays(corners), ...ring(corners), ...ring(peak)],
      [new Matrix4().fromArray(placements)],
    );
  }

  beforeRender(viewpoint: Viewpoint): void {
    this.object.fit(viewpoint);
  }

  dispose(): void {
    this.object.dispose();
  }
}
