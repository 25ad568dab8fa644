// The drops of a liquid as screen-space metaballs.

import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  Mesh,
  Sphere,
  type WebGLRenderer,
} from 'three';

import type {PointsDrawable} from '../../generated/kinema/v1/frame_pb';
import {AlphaMode} from '../../generated/kinema/v1/resource_pb';
import {Blobs, SCREEN} from '../render/blobs';
import {Paint, PLAIN} from '../render/paint';
import {TRACED} from '../render/traced';
import type {Viewpoint} from '../render/viewpoint';
import {floats} from '../service/packed';
import {boundsOfPoints} from '../world/extent';
import {type DrawableView, type DrawContext, meltsTogether} from './view';

const VERTEX_GLSL = {
  head: 'varying vec2 vScreen;',
  after: {project_vertex: 'vScreen = uv; gl_Position = vec4(position, 1.0);'},
};

const FRAGMENT_GLSL = {
  head: `
    uniform sampler2D depths, thicknesses;
    uniform bool isClear;
    varying vec2 vScreen;
    vec3 surfaceAt(vec2 place, mat4 lens) {
      return textureLod(depths, place, 0.0).r * vec3((2.0 * place - 1.0) / vec2(lens[0].x, lens[1].y), -1.0);
    }
    // Toward the nearer neighbour, since the other may lie beyond an edge.
    vec3 tangentAt(vec2 place, vec2 aside, vec3 middle, mat4 lens) {
      vec3 ahead = surfaceAt(place + aside, lens) - middle, behind = middle - surfaceAt(place - aside, lens);
      return abs(ahead.z) < abs(behind.z) ? ahead : behind;
    }`,
  after: {
    clipping_planes_fragment: `
      vec2 texel = 1.0 / vec2(textureSize(depths, 0)), place = (floor(vScreen / texel) + 0.5) * texel;
      vec3 hitView = surfaceAt(place, projectionMatrix);
      if (hitView.z == 0.0) discard;
      vec3 hitNormal = normalize(cross(tangentAt(place, vec2(texel.x, 0.0), hitView, projectionMatrix),
          tangentAt(place, vec2(0.0, texel.y), hitView, projectionMatrix)) - 1e-20 * hitView);`,
    color_fragment: `
      if (isClear) {
        float through = pow(1.0 - min(opacity, 0.999), 3.0 * texture(thicknesses, vScreen).r);
        float glancing = pow(1.0 - abs(dot(hitNormal, normalize(hitView))), 3.0);
        diffuseColor.rgb = mix(diffuseColor.rgb, vec3(0.7, 0.85, 1.0), 0.35 * through * through);
        diffuseColor.a = mix(0.92 - 0.5 * through, 1.0, glancing);
      }`,
  },
};

export class LiquidView implements DrawableView<PointsDrawable> {
  readonly object = new Mesh(SCREEN);
  private readonly positions: BufferAttribute;
  private readonly drops = new BufferGeometry();
  private readonly blobs = new Blobs(this.drops);
  private readonly isClear = {value: false};
  private readonly paint: Paint;
  private radius = 0;

  constructor({positions}: PointsDrawable) {
    this.positions = new BufferAttribute(
      new Float32Array(3 * Math.max(4096, positions.length / 6)),
      3,
    );
    this.drops.setAttribute('position', this.positions.setUsage(DynamicDrawUsage));
    this.drops.boundingSphere = new Sphere();
    const uniforms = {
      depths: {value: this.blobs.depth.texture},
      thicknesses: {value: this.blobs.thickness.texture},
      isClear: this.isClear,
    };
    this.paint = new Paint({
      shading: [{name: 'liquid', uniforms, vertex: VERTEX_GLSL, fragment: FRAGMENT_GLSL}, TRACED],
      adjust: material => (material.depthWrite = true),
    });
    this.object.frustumCulled = false;
    this.object.receiveShadow = true;
    // After the walls of whatever holds it.
    this.object.renderOrder = 0.5;
  }

  fits(points: PointsDrawable, context: DrawContext): boolean {
    return meltsTogether(points, context) && points.positions.length / 12 <= this.positions.count;
  }

  update(points: PointsDrawable, {appearance = PLAIN, resources, extent}: DrawContext): void {
    const [positions, radii] = [floats(points.positions), floats(points.radii)];
    this.positions.array.set(positions);
    this.positions.needsUpdate = true;
    this.drops.setDrawRange(0, positions.length / 3);
    this.radius = radii.at(0) ?? 0;
    this.isClear.value = appearance.refractiveIndex > 0;
    const alphaMode = this.isClear.value ? AlphaMode.BLEND : appearance.alphaMode;
    this.paint.update(
      {...appearance, alphaMode, roughness: Math.max(appearance.roughness, 0.18)},
      resources,
    );
    this.object.material = this.paint.material;
    extent.box.union(boundsOfPoints(positions, radii));
  }

  beforeRender({camera}: Viewpoint, renderer: WebGLRenderer): void {
    this.blobs.draw(renderer, camera, this.radius);
  }

  dispose(): void {
    this.blobs.dispose();
    this.drops.dispose();
    this.paint.dispose();
  }
}
