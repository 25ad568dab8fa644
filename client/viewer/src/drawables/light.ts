// A light: it joins the scene's, and is drawn as an outline of its own colour.

import {MathUtils, Matrix4, SRGBColorSpace} from 'three';

import {LightKind} from '../../generated/kinema/v1/camera_pb';
import type {LightDrawable} from '../../generated/kinema/v1/frame_pb';
import {Outlines, type Point, rays, ring} from '../render/outlines';
import {MOST_LIGHTS} from '../render/scene_lights';
import type {Viewpoint} from '../render/viewpoint';
import type {DrawableView, DrawContext} from './view';

function circle(radius: number, z: number, length: number): Point[] {
  return Array.from({length}, (_, i) => {
    const angle = (2 * Math.PI * i) / length;
    return [radius * Math.cos(angle), radius * Math.sin(angle), z];
  });
}

/** A cone, a disc with parallel rays, or a star. */
function outlineOf({kind, coneDegrees}: LightDrawable): Point[] {
  if (kind === LightKind.SPOT) {
    const half = MathUtils.degToRad(coneDegrees);
    const rim = (count: number): Point[] => circle(Math.sin(half), Math.cos(half), count);
    return [...ring(rim(16)), ...rays(rim(4))];
  }
  if (kind === LightKind.DIRECTIONAL) {
    const beams = circle(0.25, 0, 4).flatMap((foot): Point[] => [foot, [foot[0], foot[1], 1]]);
    return [...ring(circle(0.25, 0, 16)), ...beams];
  }
  return rays(
    [-1, 1].flatMap((side): Point[] => [[0, 0, 0.35 * side], ...circle(0.3, 0.15 * side, 6)]),
  );
}

export class LightView implements DrawableView<LightDrawable> {
  readonly object = new Outlines();

  fits(): boolean {
    return true;
  }

  update(light: LightDrawable, {placements, lights}: DrawContext): void {
    // One too many is enough for the world to see that there are more than it can show.
    const length = Math.min(placements.length / 16, MOST_LIGHTS + 1);
    const placed = Array.from({length}, (_, i) => new Matrix4().fromArray(placements, 16 * i));
    lights.push(...placed.map(placement => ({light, placement})));
    const [red = 0, green = 0, blue = 0] = light.color;
    this.object.material.color.setRGB(red, green, blue, SRGBColorSpace);
    this.object.update(outlineOf(light), placed);
  }

  beforeRender(viewpoint: Viewpoint): void {
    this.object.fit(viewpoint);
  }

  dispose(): void {
    this.object.dispose();
  }
}
