// Pixels, and the hues that tests paint things in.

import assert from 'node:assert/strict';

import {PNG} from './packages.mjs';

/** Lighting changes how bright a pure colour is, but not which channels stand out. */
const STANDS_OUT = 25;

export const PAINTS = {
  red: [1, 0, 0],
  green: [0, 1, 0],
  blue: [0, 0, 1],
  yellow: [1, 1, 0],
};

export function matt(hue) {
  return {color: PAINTS[hue], roughness: 1};
}

export class Screenshot {
  constructor(png) {
    const {width, height, data} = PNG.sync.read(png);
    Object.assign(this, {width, height, data});
  }

  rgb({x, y}) {
    assert.ok(x >= 0 && x < this.width && y >= 0 && y < this.height, `${x}, ${y} is out of view`);
    const start = 4 * (Math.floor(y) * this.width + Math.floor(x));
    return [...this.data.subarray(start, start + 3)];
  }

  brightness(pixel) {
    return this.rgb(pixel).reduce((sum, part) => sum + part) / 3;
  }

  /** A key of PAINTS, or 'grey'. */
  hue(pixel) {
    const [r, g, b] = this.rgb(pixel);
    if (Math.min(r, g) - b > STANDS_OUT + Math.abs(r - g)) return 'yellow';
    if (r - Math.max(g, b) > STANDS_OUT) return 'red';
    if (g - Math.max(r, b) > STANDS_OUT) return 'green';
    return b - Math.max(r, g) > STANDS_OUT ? 'blue' : 'grey';
  }

  *pixels({left = 0, top = 0, width = this.width, height = this.height} = {}) {
    for (let y = top; y < top + height; ++y) for (let x = left; x < left + width; ++x) yield {x, y};
  }

  /** How many pixels have this hue, and their mean position. */
  blob(hue, region) {
    const found = [...this.pixels(region)].filter(pixel => this.hue(pixel) === hue);
    const mean = axis => found.reduce((sum, pixel) => sum + pixel[axis] + 0.5, 0) / found.length;
    return {area: found.length, x: mean('x'), y: mean('y')};
  }
}

export function assertNear(actual, expected, tolerance, what = 'the value') {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${what} is ${actual}, not within ${tolerance} of ${expected}`,
  );
}
