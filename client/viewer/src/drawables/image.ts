// An unlit picture whose pixels come with each frame.

import {
  Box3,
  DataTexture,
  DoubleSide,
  LinearFilter,
  Matrix4,
  PlaneGeometry,
  SRGBColorSpace,
  Vector3,
} from 'three';

import type {ImageDrawable} from '../../generated/kinema/v1/frame_pb';
import {AlphaMode} from '../../generated/kinema/v1/resource_pb';
import {PLAIN} from '../render/paint';
import {carry, includePlaced} from '../render/placements';
import {Surface} from '../render/surface';
import {floats} from '../service/packed';
import type {DrawableView, DrawContext} from './view';

/** Turned over, since the first row is the top one. */
const SQUARE = new PlaneGeometry().rotateX(Math.PI);
const SQUARE_BOX = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(1, 1, 0));
const LOOK = {...PLAIN, color: [1, 1, 1, 1], unlit: true, alphaMode: AlphaMode.BLEND};

export class ImageView implements DrawableView<ImageDrawable> {
  readonly object: Surface;
  private readonly pixels: Uint8Array;
  private readonly texture: DataTexture;

  constructor({width, height}: ImageDrawable) {
    this.pixels = new Uint8Array(4 * width * height);
    this.texture = Object.assign(new DataTexture(this.pixels, width, height), {
      colorSpace: SRGBColorSpace,
      minFilter: LinearFilter,
      magFilter: LinearFilter,
    });
    this.object = new Surface(SQUARE, {
      adjust: material => Object.assign(material, {map: this.texture, side: DoubleSide}),
    });
  }

  fits({width, height}: ImageDrawable): boolean {
    return width === this.texture.image.width && height === this.texture.image.height;
  }

  update({size, pixels}: ImageDrawable, {placements, tints, resources, extent}: DrawContext): void {
    const [width, height] = floats(size);
    this.pixels.set(pixels);
    this.texture.needsUpdate = true;
    const sized = carry(placements, new Matrix4().makeScale(width, height, 1));
    includePlaced(extent.box, SQUARE_BOX, sized);
    this.object.update(sized, LOOK, resources, tints);
  }

  dispose(): void {
    this.object.dispose();
    this.texture.dispose();
  }
}
