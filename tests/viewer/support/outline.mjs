// Works out on the CPU which pixels a thing should cover, to hold screenshots against.

import assert from 'node:assert/strict';

import {Matrix4, PerspectiveCamera, Vector3} from './packages.mjs';

const FIELD_OF_VIEW_DEGREES = 35;
/** Triangles are sampled this many times along each side of a pixel, so that slivers count. */
const SAMPLES = 3;
/** An outline with fewer inner pixels would prove little. */
const LEAST_AREA = 100;

export class Lens {
  constructor({eye, target}, {width, height}) {
    Object.assign(this, {width, height});
    this.camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES, width / height);
    this.camera.position.set(...eye);
    this.camera.lookAt(...target);
    this.camera.updateMatrixWorld();
  }

  project(point) {
    const {x, y} = new Vector3(...point).project(this.camera);
    return {x: ((1 + x) * this.width) / 2, y: ((1 - y) * this.height) / 2};
  }

  /** The share of each pixel that `triangles`, each a list of three points, cover. */
  coverTriangles(triangles) {
    const [width, height] = [SAMPLES * this.width, SAMPLES * this.height];
    const hit = new Uint8Array(width * height);
    const cover = new Float32Array(this.width * this.height);
    const side = (p, q, x, y) => (q.x - p.x) * (y - p.y) - (q.y - p.y) * (x - p.x);
    for (const triangle of triangles) {
      const [a, b, c] = triangle.map(point => this.project(point));
      const span = (axis, size) => [
        Math.max(0, Math.floor(SAMPLES * Math.min(a[axis], b[axis], c[axis]))),
        Math.min(size, Math.ceil(SAMPLES * Math.max(a[axis], b[axis], c[axis]))),
      ];
      const [[left, right], [top, bottom]] = [span('x', width), span('y', height)];
      for (let j = top; j < bottom; ++j) {
        for (let i = left; i < right; ++i) {
          const [x, y] = [(i + 0.5) / SAMPLES, (j + 0.5) / SAMPLES];
          const [u, v, w] = [side(a, b, x, y), side(b, c, x, y), side(c, a, x, y)];
          if (hit[j * width + i] || u * v < 0 || v * w < 0 || w * u < 0 || u + v + w === 0)
            continue;
          hit[j * width + i] = 1;
          cover[Math.floor(y) * this.width + Math.floor(x)] += 1;
        }
      }
    }
    return cover.map(count => count / SAMPLES ** 2);
  }

  /** The same for a solid given by its distance function, by sphere tracing (Hart 1996). */
  coverSolid(distance, toWorld = new Matrix4()) {
    const toLocal = toWorld.clone().invert();
    const eye = this.camera.position.clone().applyMatrix4(toLocal);
    return new Float32Array(this.width * this.height).map((_, i) => {
      const x = (2 * ((i % this.width) + 0.5)) / this.width - 1;
      const y = 1 - (2 * (Math.floor(i / this.width) + 0.5)) / this.height;
      const ray = new Vector3(x, y, 0).unproject(this.camera).applyMatrix4(toLocal).sub(eye);
      ray.normalize();
      const point = eye.clone();
      let gap = distance(point);
      while (gap > 1e-4 && gap < 100) gap = distance(point.addScaledVector(ray, gap));
      return gap <= 1e-4 ? 1 : 0;
    });
  }
}

/** Counts the pixels that are wrongly of `hue`, or wrongly not, more than a pixel from an edge. */
export function compareOutline(shot, hue, cover) {
  const counts = {inner: 0, missing: 0, extra: 0};
  const inset = {left: 1, top: 1, width: shot.width - 2, height: shot.height - 2};
  for (const {x, y} of shot.pixels(inset)) {
    let around = 0;
    for (let j = y - 1; j <= y + 1; ++j) {
      for (let i = x - 1; i <= x + 1; ++i) around += cover[j * shot.width + i];
    }
    const painted = shot.hue({x, y}) === hue;
    if (around === 9) ++counts.inner;
    if (around === 9 && !painted) ++counts.missing;
    if (around === 0 && painted) ++counts.extra;
  }
  return counts;
}

export function assertOutline(shot, hue, cover) {
  const {inner, missing, extra} = compareOutline(shot, hue, cover);
  assert.ok(inner >= LEAST_AREA, `the ${hue} outline should hold more than ${inner} pixels`);
  assert.deepEqual({hue, missing, extra}, {hue, missing: 0, extra: 0});
}
