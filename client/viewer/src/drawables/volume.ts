// Smoke, fire and cloud. Rays are marched through slabs that face the eye, drawn from back to
// front, so that the depth test hides the part of the volume that lies behind a solid.

import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Matrix4,
  Mesh,
  ShaderMaterial,
  Sphere,
  Vector3,
} from 'three';

import type {VolumeDrawable} from '../../generated/kinema/v1/frame_pb';
import {PLAIN} from '../render/paint';
import {includePlaced} from '../render/placements';
import type {Viewpoint} from '../render/viewpoint';
import {Voxels} from '../render/voxels';
import {floats} from '../service/packed';
import type {DrawableView, DrawContext} from './view';

const SLABS = 40;
const GLOW_STEPS = 16;
/** The brightest flame hides what is behind it within about this share of the volume. */
const FLAME_DEPTH = 1 / 28;
const UNIT_CUBE = new Box3(new Vector3(), new Vector3(1, 1, 1));

const VERTEX_GLSL = `
  uniform vec3 least, extent;
  varying vec3 vView;
  void main() {
    vView = least + position * extent;
    gl_Position = projectionMatrix * vec4(vView, 1.0);
  }`;

const FRAGMENT_GLSL = `
  precision highp sampler3D;
  uniform sampler3D voxels;
  uniform mat4 viewToCube;
  uniform vec3 extent, resolution, smoke, glow[${GLOW_STEPS}];
  uniform float densest, flame;
  varying vec3 vView;
  void main() {
    // Along the ray, by depth from the eye.
    vec3 ray = vView / -vView.z;
    vec3 eye = viewToCube[3].xyz, way = mat3(viewToCube) * ray;
    vec3 low = -eye / way, high = (1.0 - eye) / way;
    vec3 enters = min(low, high), leaves = max(low, high);
    float near = max(max(enters.x, enters.y), max(enters.z, -vView.z));
    float far = min(min(leaves.x, leaves.y), min(leaves.z, extent.z / ${SLABS}.0 - vView.z));
    if (near >= far) discard;
    float count = min(ceil((far - near) * length(way * resolution)), 32.0);
    float stride = (far - near) / count, metres = stride * length(ray);
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < count; ++i) {
      vec3 cell = textureLod(voxels, eye + way * (near + i * stride), 0.0).rgb;
      float at = cell.g * ${GLOW_STEPS - 1}.0;
      vec3 fire = mix(glow[int(at)], glow[int(ceil(at))], fract(at));
      float bright = max(fire.r, max(fire.g, fire.b));
      float burning = flame * bright * bright, thick = densest * cell.r * cell.r * (1.0 - bright);
      vec3 lit = smoke * mix(vec3(0.5, 0.55, 0.63), vec3(1.0), cell.b);
      vec3 color = (lit * thick + fire * burning) / (thick + burning + 1e-20);
      sum += (1.0 - sum.a) * (1.0 - exp(-(thick + burning) * metres)) * vec4(color, 1.0);
    }
    if (sum.a == 0.0) discard;
    gl_FragColor = sum;
  }`;

/** The front of each, within a unit cube whose +Z is toward the eye. */
function makeSlabs(): BufferGeometry {
  const corners = Array.from({length: SLABS}, (_, slab) =>
    [0, 1, 3, 0, 3, 2].flatMap(corner => [corner & 1, corner >> 1, (slab + 1) / SLABS]),
  );
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(new Float32Array(corners.flat()), 3));
  // Only its centre is read, to sort see-through things.
  geometry.boundingSphere = new Sphere(new Vector3(0.5, 0.5, 0.5), 1);
  return geometry;
}

function sampleRamp(colors: Float32Array, share: number, out: Vector3): void {
  const at = share * (colors.length / 3 - 1);
  const next = new Vector3().fromArray(colors, 3 * Math.ceil(at));
  out.fromArray(colors, 3 * Math.floor(at)).lerp(next, at % 1);
}

export class VolumeView implements DrawableView<VolumeDrawable> {
  readonly object: Mesh<BufferGeometry, ShaderMaterial>;
  private readonly voxels: Voxels;
  private readonly uniforms = {
    least: {value: new Vector3()},
    extent: {value: new Vector3()},
    viewToCube: {value: new Matrix4()},
    resolution: {value: new Vector3()},
    smoke: {value: new Vector3()},
    glow: {value: Array.from({length: GLOW_STEPS}, () => new Vector3())},
    densest: {value: 0},
    flame: {value: 0},
  };

  constructor({resolution}: VolumeDrawable) {
    this.voxels = new Voxels(resolution);
    this.uniforms.resolution.value.fromArray(resolution);
    const material = new ShaderMaterial({
      uniforms: {...this.uniforms, voxels: {value: this.voxels.texture}},
      vertexShader: VERTEX_GLSL,
      fragmentShader: FRAGMENT_GLSL,
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
    });
    this.object = new Mesh(makeSlabs(), material);
    this.object.matrixAutoUpdate = this.object.frustumCulled = false;
  }

  fits({resolution, density}: VolumeDrawable): boolean {
    return (
      density.length > 0 &&
      this.uniforms.resolution.value.equals(new Vector3().fromArray(resolution))
    );
  }

  update(volume: VolumeDrawable, {placements, appearance = PLAIN, extent}: DrawContext): void {
    const {uniforms, object, voxels} = this;
    const size = new Vector3().fromArray(floats(volume.size));
    object.matrix
      .fromArray(placements)
      .scale(size)
      .multiply(new Matrix4().makeTranslation(-0.5, -0.5, -0.5));
    object.matrixWorldNeedsUpdate = true;
    includePlaced(extent.box, UNIT_CUBE, object.matrix.elements);
    size.setFromMatrixScale(object.matrix);
    const {resolution} = volume;
    voxels.fill({
      resolution,
      height: size.y / resolution[1],
      density: floats(volume.density),
      heat: floats(volume.heat),
    });
    uniforms.densest.value = voxels.densest;
    uniforms.flame.value = 1 / (FLAME_DEPTH * Math.max(size.x, size.y, size.z));
    uniforms.smoke.value.fromArray(appearance.color);
    const colors = floats(volume.heatColors);
    uniforms.glow.value.forEach((step, i) => {
      if (colors.length === 0) step.setScalar(0);
      else sampleRamp(colors, i / (GLOW_STEPS - 1), step);
    });
  }

  beforeRender({camera}: Viewpoint): void {
    const {least, extent, viewToCube} = this.uniforms;
    viewToCube.value.multiplyMatrices(camera.matrixWorldInverse, this.object.matrix);
    const box = UNIT_CUBE.clone().applyMatrix4(viewToCube.value);
    box.max.z = Math.min(box.max.z, -1.01 * camera.near);
    // A slab's front must also cover what is behind it, which lies nearer to the axis.
    const shrink = 1 / (1 + (box.max.z - box.min.z) / (SLABS * -box.max.z));
    for (const corner of [box.min.clone(), box.max.clone()]) {
      box.expandByPoint(corner.multiply(new Vector3(shrink, shrink, 1)));
    }
    least.value.copy(box.min);
    box.getSize(extent.value);
    viewToCube.value.invert();
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
    this.voxels.texture.dispose();
  }
}
