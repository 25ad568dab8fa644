// Points, as impostors: each is one square sprite, in which every pixel casts a ray at a ball.

import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  Group,
  Points,
  Sphere,
  Vector3,
  Vector4,
  type WebGLRenderer,
} from 'three';

import type {PointsDrawable} from '../../generated/kinema/v1/frame_pb';
import {AlphaMode} from '../../generated/kinema/v1/resource_pb';
import {Paint, PLAIN} from '../render/paint';
import type {ShaderPatch} from '../render/shader_patch';
import {floats} from '../service/packed';
import {boundsOfPoints} from '../world/extent';
import {type DrawableView, type DrawContext, meltsTogether} from './view';

const VERTEX_GLSL = {
  head: `
    attribute float radius;
    attribute vec4 tint;
    uniform float sharedRadius, viewportHeight, ownOpacity, minOpacity, maxOpacity;
    uniform bool tinted;
    varying vec4 vTint, vBall, vDepthRows;
    varying float vPixels, vReach;

    // The ray to the light is where the planes of the map's column and row meet.
    vec4 litSide(mat4 toMap, float bias) {
      vec4 center = toMap * vec4(position, 1.0);
      mat4 rows = transpose(toMap);
      vec3 toLight = normalize(cross(center.w * rows[0].xyz - center.x * rows[3].xyz,
                                     center.w * rows[1].xyz - center.y * rows[3].xyz));
      return center + toMap * vec4((vBall.w + 2.0 * bias) * toLight, 0.0);
    }`,
  after: {
    project_vertex: `
      vBall = vec4(mvPosition.xyz, sharedRadius < 0.0 ? radius : sharedRadius);
      vTint = tinted ? vec4(mix(tint.rgb / 12.92, pow((tint.rgb + 0.055) / 1.055, vec3(2.4)),
                                step(0.04045, tint.rgb)), tint.a) : vec4(1.0, 1.0, 1.0, ownOpacity);
      vDepthRows = vec4(projectionMatrix[2].zw, projectionMatrix[3].zw);
      // The sprite's half width. In perspective a ball's outline is an ellipse, wider off the axis.
      vReach = vBall.w;
      if (isPerspectiveMatrix(projectionMatrix)) {
        float aside = max(abs(vBall.x), abs(vBall.y));
        float tangent2 = max(vBall.z * vBall.z - vBall.w * vBall.w, 1e-3 * vBall.z * vBall.z);
        vReach *= (-vBall.z * sqrt(aside * aside + tangent2) + vBall.w * aside) / tangent2;
      }
      // Smaller sprites would flicker in and out.
      vPixels = max(viewportHeight * projectionMatrix[1].y * vReach / gl_Position.w, 1.5);
      gl_PointSize = vPixels;
      if (vBall.w <= 0.0 || vTint.a <= minOpacity || vTint.a > maxOpacity) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
      }`,
    // A ball is in shadow or not as a whole, judged from just clear of its lit side.
    shadowmap_vertex: `
      #if NUM_DIR_LIGHT_SHADOWS > 0
        for (int i = 0; i < NUM_DIR_LIGHT_SHADOWS; ++i) {
          vDirectionalShadowCoord[i] =
              litSide(directionalShadowMatrix[i], directionalLightShadows[i].shadowNormalBias);
        }
      #endif
      #if NUM_SPOT_LIGHT_SHADOWS > 0
        for (int i = 0; i < NUM_SPOT_LIGHT_SHADOWS; ++i) {
          vSpotLightCoord[i] = litSide(spotLightMatrix[i], spotLightShadows[i].shadowNormalBias);
        }
      #endif
      #if NUM_POINT_LIGHT_SHADOWS > 0
        for (int i = 0; i < NUM_POINT_LIGHT_SHADOWS; ++i) {
          vec3 away = (pointShadowMatrix[i] * vec4(position, 1.0)).xyz;
          float margin = vBall.w + 2.0 * pointLightShadows[i].shadowNormalBias;
          vPointShadowCoord[i] = vec4(away - margin * normalize(away), 1.0);
        }
      #endif`,
  },
};

const FRAGMENT_GLSL = {
  head: 'varying vec4 vTint, vBall, vDepthRows; varying float vPixels, vReach;',
  after: {
    clipping_planes_fragment: `
      vec3 offset = vReach * vec3(2.0 * gl_PointCoord.x - 1.0, 1.0 - 2.0 * gl_PointCoord.y, 0.0);
      // A sprite of a few pixels is lit as a whole, or it would sparkle as it moved.
      offset *= smoothstep(1.0, 4.0, vPixels);
      vec3 ray = vDepthRows.y == 0.0 ? vec3(0.0, 0.0, -1.0) : normalize(vBall.xyz + offset);
      vec3 miss = (offset - dot(offset, ray) * ray) / vBall.w;
      if (dot(miss, miss) > 1.0) discard;
      vec3 ballNormal = miss - sqrt(1.0 - dot(miss, miss)) * ray;
      vec2 depth = vDepthRows.xy * (vBall.z + vBall.w * ballNormal.z) + vDepthRows.zw;
      gl_FragDepth = 0.5 * depth.x / depth.y + 0.5;`,
    color_fragment: 'diffuseColor = vec4(diffuseColor.rgb * vTint.rgb, vTint.a);',
    normal_fragment_begin: 'normal = nonPerturbedNormal = ballNormal;',
  },
};

/** Draws the points whose opacity lies in a range. */
class Pass extends Points {
  readonly paint: Paint;

  constructor(
    geometry: BufferGeometry,
    shared: ShaderPatch['uniforms'],
    readonly alphaMode: AlphaMode,
  ) {
    super(geometry);
    const solid = alphaMode !== AlphaMode.BLEND;
    const viewportHeight = {value: 1};
    const range = {minOpacity: {value: solid ? 0.99 : 0}, maxOpacity: {value: solid ? 1 : 0.99}};
    const uniforms = {...shared, ...range, viewportHeight};
    this.paint = new Paint({
      shape: [{name: 'points', uniforms, vertex: VERTEX_GLSL, fragment: FRAGMENT_GLSL}],
    });
    this.customDepthMaterial = this.customDistanceMaterial = this.paint.shadowMaterial;
    this.castShadow = solid;
    this.receiveShadow = true;
    this.frustumCulled = false;
    this.onBeforeRender = this.onBeforeShadow = (renderer: WebGLRenderer): void => {
      viewportHeight.value = renderer.getCurrentViewport(new Vector4()).w;
    };
  }
}

export class PointsView implements DrawableView<PointsDrawable> {
  readonly object = new Group();
  private readonly geometry = new BufferGeometry();
  private readonly capacity: number;
  private readonly uniforms = {
    sharedRadius: {value: 0},
    tinted: {value: false},
    ownOpacity: {value: 1},
  };
  /** Solid points hide each other; the others are then blended over them in any order. */
  private readonly passes = [AlphaMode.UNSPECIFIED, AlphaMode.BLEND].map(
    alphaMode => new Pass(this.geometry, this.uniforms, alphaMode),
  );

  constructor({positions}: PointsDrawable) {
    this.capacity = Math.max(4096, (2 * positions.length) / 12);
    const attributes = {
      position: new BufferAttribute(new Float32Array(3 * this.capacity), 3),
      radius: new BufferAttribute(new Float32Array(this.capacity), 1),
      tint: new BufferAttribute(new Uint8Array(4 * this.capacity), 4, true),
    };
    for (const [name, attribute] of Object.entries(attributes)) {
      this.geometry.setAttribute(name, attribute.setUsage(DynamicDrawUsage));
    }
    this.geometry.boundingSphere = new Sphere(new Vector3(), 0);
    this.object.add(...this.passes);
  }

  fits(points: PointsDrawable, context: DrawContext): boolean {
    return !meltsTogether(points, context) && points.positions.length / 12 <= this.capacity;
  }

  update(points: PointsDrawable, {appearance = PLAIN, resources, extent}: DrawContext): void {
    const positions = floats(points.positions);
    const radii = floats(points.radii);
    const tinted = points.colors.length > 0;
    const opacity =
      appearance.alphaMode === AlphaMode.BLEND && !points.merged
        ? (appearance.color.at(3) ?? 1)
        : 1;
    this.write('position', positions);
    if (radii.length > 1) this.write('radius', radii);
    this.write('tint', points.colors);
    this.geometry.setDrawRange(0, positions.length / 3);
    this.uniforms.sharedRadius.value = radii.length > 1 ? -1 : (radii.at(0) ?? 0);
    this.uniforms.tinted.value = tinted;
    this.uniforms.ownOpacity.value = opacity;

    const {metallic, roughness, emissive, unlit} = appearance;
    const color = tinted ? [1, 1, 1] : appearance.color;
    for (const pass of this.passes) {
      pass.paint.update(
        {...PLAIN, metallic, roughness, emissive, unlit, color, alphaMode: pass.alphaMode},
        resources,
      );
      pass.material = pass.paint.material;
      pass.visible =
        positions.length > 0 && (tinted || opacity < 1 || pass.alphaMode !== AlphaMode.BLEND);
    }

    const box = boundsOfPoints(positions, radii);
    extent.box.union(box);
    if (this.geometry.boundingSphere) box.getBoundingSphere(this.geometry.boundingSphere);
  }

  dispose(): void {
    this.geometry.dispose();
    for (const pass of this.passes) pass.paint.dispose();
  }

  private write(name: string, values: Float32Array | Uint8Array): void {
    const attribute = this.geometry.getAttribute(name) as BufferAttribute;
    if (values.length === 0) return;
    attribute.array.set(values);
    attribute.clearUpdateRanges();
    attribute.addUpdateRange(0, values.length);
    attribute.needsUpdate = true;
  }
}
