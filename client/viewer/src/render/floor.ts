// Endless floors: a disc that keeps under the camera, with a grid, and fades into the backdrop.

import {CircleGeometry, Color, Matrix4, Mesh, ShadowMaterial, Vector2, Vector3} from 'three';

import {applyPatches, type ShaderPatch} from './shader_patch';
import type {Viewpoint} from './viewpoint';

export const BACKDROP = new Color(0x20242b);
/** The disc's radius, in distances from the eye to what it looks at. */
const REACH = 12;

export const FLOOR_DISC = new CircleGeometry(1, 32).rotateX(-Math.PI / 2);

const GRID_GLSL = `
  varying vec2 vDisc;
  uniform vec3 disc;
  uniform vec2 grid;
  uniform vec3 backdrop;

  float gridLines(float spacing) {
    vec2 cell = (disc.xy + disc.z * vDisc) / spacing;
    vec2 perPixel = fwidth(cell);
    vec2 line = 1.0 - min(abs(fract(cell - 0.5) - 0.5) / perPixel, 1.0);
    // Lines that crowd together would shimmer.
    line *= 1.0 - smoothstep(0.04, 0.25, max(perPixel.x, perPixel.y));
    return max(line.x, line.y);
  }

  float floorGrid() {
    return max(max(0.5 * grid.y * gridLines(grid.x), mix(0.5, 1.0, grid.y) * gridLines(10.0 * grid.x)),
               gridLines(100.0 * grid.x));
  }

  float floorPresence() { return pow(1.0 - smoothstep(0.0, 0.95, length(vDisc)), 6.0); }`;

/** The part of a floor that depends on the viewpoint. */
export class Floor {
  private readonly uniforms = {
    /** The disc's centre on the floor, and its radius. */
    disc: {value: new Vector3()},
    /** The finest spacing, and how strongly its lines show. */
    grid: {value: new Vector2()},
    backdrop: {value: BACKDROP.clone().convertLinearToSRGB()},
  };

  /** `after` may use `floorGrid()`, `floorPresence()` and `backdrop`. */
  patch(name: string, after: Record<string, string>): ShaderPatch {
    return {
      name,
      uniforms: this.uniforms,
      vertex: {
        head: 'varying vec2 vDisc; uniform vec3 disc;',
        after: {
          begin_vertex: `
            vDisc = position.xz;
            #ifdef USE_MAP
              vMapUv = (mapTransform * vec3(disc.xy + disc.z * vDisc, 1.0)).xy;
            #endif`,
        },
      },
      fragment: {head: GRID_GLSL, after},
    };
  }

  /** Where to draw the disc for the plane that `plane` carries from y = 0. */
  fit(plane: Matrix4, view: Viewpoint): Matrix4 {
    const toPlane = plane.clone().invert();
    const target = view.target.clone().applyMatrix4(toPlane);
    const eye = view.camera.position.clone().applyMatrix4(toPlane);
    const distance = Math.max(eye.distanceTo(target), Math.abs(eye.y));
    const radius = REACH * distance;
    const level = Math.log10(distance / 12);
    this.uniforms.disc.value.set(target.x, target.z, radius);
    this.uniforms.grid.value.set(10 ** Math.floor(level), 1 - (level - Math.floor(level)));
    return new Matrix4()
      .makeScale(radius, radius, radius)
      .setPosition(target.x, 0, target.z)
      .premultiply(plane);
  }
}

/** Lines and shadows at y = 0 for a scene that has no ground. It hides nothing. */
export class ReferenceFloor extends Mesh {
  private readonly floor = new Floor();

  constructor() {
    super(FLOOR_DISC);
    const patch = this.floor.patch('reference-floor', {
      colorspace_fragment: `
        vec3 lit = backdrop + 0.1 + 0.12 * floorGrid() - 0.12 * gl_FragColor.a;
        gl_FragColor = vec4(mix(backdrop, lit, floorPresence()), 1.0);`,
    });
    const material = new ShadowMaterial({transparent: false, depthTest: false, depthWrite: false});
    this.material = applyPatches(material, [patch]);
    this.renderOrder = -1;
    this.receiveShadow = true;
    this.frustumCulled = false;
    this.matrixAutoUpdate = false;
  }

  fit(view: Viewpoint): void {
    this.matrix.copy(this.floor.fit(new Matrix4(), view));
    this.matrixWorldNeedsUpdate = true;
  }
}
