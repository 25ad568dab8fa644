// A decoded image, and the textures that sample it.

import {
  ClampToEdgeWrapping,
  LinearFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  Texture as GpuTexture,
} from 'three';

import {type EncodedImage, type Texture, Wrap} from '../../generated/kinema/v1/resource_pb';

const WRAPPINGS = {
  [Wrap.UNSPECIFIED]: RepeatWrapping,
  [Wrap.CLAMP]: ClampToEdgeWrapping,
  [Wrap.MIRROR]: MirroredRepeatWrapping,
};

export class ImageResource {
  private readonly textures = new Map<string, GpuTexture>();

  private constructor(private readonly bitmap: ImageBitmap | undefined) {}

  static async decode({data, mediaType}: EncodedImage): Promise<ImageResource> {
    // glTF says to ignore colour profiles, and some textures hold numbers that are not colours.
    const bitmap = await createImageBitmap(new Blob([data.slice()], {type: mediaType}), {
      colorSpaceConversion: 'none',
      premultiplyAlpha: 'none',
    }).catch(() => undefined);
    return new ImageResource(bitmap);
  }

  get broken(): boolean {
    return !this.bitmap;
  }

  /** Null if the image is broken. The same sampling gives the same texture. */
  texture(sampling: Texture, srgb: boolean): GpuTexture | null {
    if (!this.bitmap) return null;
    const {secondUvs, wrapU, wrapV, nearest, transform} = sampling;
    const key = [srgb, secondUvs, wrapU, wrapV, nearest, ...transform].join();
    const known = this.textures.get(key);
    if (known) return known;

    // Clones share their pixels on the GPU where they can.
    const texture = [...this.textures.values()].at(0)?.clone() ?? new GpuTexture(this.bitmap);
    const [ux = 1, uy = 0, vx = 0, vy = 1, x = 0, y = 0] = transform;
    texture.matrix.set(ux, vx, x, uy, vy, y, 0, 0, 1);
    texture.matrixAutoUpdate = false;
    texture.flipY = false;
    texture.channel = secondUvs ? 1 : 0;
    texture.colorSpace = srgb ? SRGBColorSpace : NoColorSpace;
    texture.wrapS = WRAPPINGS[wrapU];
    texture.wrapT = WRAPPINGS[wrapV];
    texture.magFilter = nearest ? NearestFilter : LinearFilter;
    texture.anisotropy = 4;
    texture.needsUpdate = true;
    this.textures.set(key, texture);
    return texture;
  }

  dispose(): void {
    for (const texture of this.textures.values()) texture.dispose();
    this.bitmap?.close();
  }
}
