// A volume's cells, laid out for the GPU with the sunlight that reaches each.

import {Data3DTexture, LinearFilter} from 'three';

/** Light that is scattered many times gets deeper than a straight ray would. */
const SHADING = 0.3;

export interface Cells {
  resolution: readonly number[];
  /** The width of a cell along Y. */
  height: number;
  density: Float32Array;
  heat: Float32Array;
}

/** Red is the root of a share of `densest`, green the heat, and blue the sunlight. */
export class Voxels {
  readonly texture: Data3DTexture;
  densest = 0;
  private readonly bytes: Uint8Array;

  constructor([width, height, depth]: readonly number[]) {
    this.bytes = new Uint8Array(4 * width * height * depth);
    this.texture = new Data3DTexture(this.bytes, width, height, depth);
    this.texture.minFilter = this.texture.magFilter = LinearFilter;
  }

  /** The sun stands above, toward -X and +Z. Each layer takes its light from the one above. */
  fill({resolution: [columns, layers, rows], height, density, heat}: Cells): void {
    const {bytes} = this;
    this.densest = density.reduce((most, cell) => Math.max(most, cell), 0);
    const share = this.densest > 0 ? 1 / this.densest : 0;
    const pitch = columns + 1;
    let above = new Float32Array(pitch * (rows + 1)).fill(1);
    let here = above.slice();
    for (let y = layers - 1; y >= 0; --y) {
      for (let z = 0; z < rows; ++z) {
        for (let x = 0, i = (z * layers + y) * columns, j = z * pitch; x < columns; ++x, ++i, ++j) {
          const light = (above[j] + above[j + 1] + above[j + pitch] + above[j + pitch + 1]) / 4;
          here[j + 1] = light / (1 + SHADING * density[i] * height);
          bytes[4 * i] = 255 * Math.sqrt(density[i] * share) + 0.5;
          bytes[4 * i + 1] = heat.length > 0 ? 255 * heat[i] + 0.5 : 0;
          bytes[4 * i + 2] = 255 * here[j + 1];
        }
      }
      [above, here] = [here, above];
    }
    this.texture.needsUpdate = true;
  }
}
