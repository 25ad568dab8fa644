// Melts drops into one surface on the screen: their depths are drawn and then smoothed, after
// Truong and Yuksel, "A Narrow-Range Filter for Screen-Space Fluid Rendering", 2018.

import {
  AdditiveBlending,
  type BufferGeometry,
  type Camera,
  FloatType,
  HalfFloatType,
  Mesh,
  NearestFilter,
  PlaneGeometry,
  Points,
  RedFormat,
  ShaderMaterial,
  type Texture,
  Vector2,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';

/** Covers the picture, when drawn without a projection. */
export const SCREEN = new PlaneGeometry(2, 2);
/** Drops are drawn this much larger than they are, so that no gaps show between them. */
const SWELL = 1.5;
/** More rows would cost much, and smoothing leaves no detail for them. */
const MOST_ROWS = 900;
const THICKNESS_COARSENESS = 4;
const TAPS = 8;

const DROP_VERTEX_GLSL = `
  uniform float radius, rows;
  varying float vDepth;
  void main() {
    vec4 center = modelViewMatrix * vec4(position, 1.0);
    vDepth = -center.z;
    gl_Position = projectionMatrix * center;
    gl_PointSize = max(rows * projectionMatrix[1].y * radius / vDepth, 2.0);
  }`;

const DROP_FRAGMENT_GLSL = `
  uniform float radius;
  uniform mat4 projectionMatrix;
  varying float vDepth;
  void main() {
    vec2 offset = 2.0 * gl_PointCoord - 1.0;
    if (dot(offset, offset) > 1.0) discard;
    float bulge = radius * sqrt(1.0 - dot(offset, offset));
    #ifdef THICKNESS
      gl_FragColor = vec4(bulge, 0.0, 0.0, 1.0);
    #else
      vec4 clip = projectionMatrix * vec4(0.0, 0.0, bulge - vDepth, 1.0);
      gl_FragDepth = 0.5 * clip.z / clip.w + 0.5;
      gl_FragColor = vec4(vDepth - bulge, 0.0, 0.0, 1.0);
    #endif
  }`;

const SMOOTH_FRAGMENT_GLSL = `
  uniform sampler2D source;
  uniform vec2 stride;
  uniform float radius;
  varying vec2 vUv;
  void main() {
    float middle = texture(source, vUv).r, sum = middle, weights = 1.0;
    for (float i = 1.0; middle > 0.0 && i <= ${TAPS}.0; ++i) {
      vec2 aside = i * stride / middle;
      vec2 pair = vec2(textureLod(source, vUv + aside, 0.0).r, textureLod(source, vUv - aside, 0.0).r);
      // A pair counts only if both are of this sheet, or edges would bend toward the eye.
      if (min(pair.x, pair.y) < middle - 5.0 * radius || min(pair.x, pair.y) == 0.0) continue;
      float weight = exp(-2.0 * i * i / ${TAPS * TAPS}.0);
      if (max(pair.x, pair.y) > middle + 5.0 * radius) pair = min(pair, middle + radius);
      sum += weight * (pair.x + pair.y);
      weights += 2.0 * weight;
    }
    gl_FragColor = vec4(sum / weights, 0.0, 0.0, 1.0);
  }`;

function depthTarget(depthBuffer: boolean): WebGLRenderTarget {
  return new WebGLRenderTarget(1, 1, {
    depthBuffer,
    format: RedFormat,
    type: FloatType,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
  });
}

export class Blobs {
  /** Distances along the line of sight, or 0 where there is no liquid. */
  readonly depth = depthTarget(true);
  /** In metres, along each ray. */
  readonly thickness = new WebGLRenderTarget(1, 1, {
    depthBuffer: false,
    format: RedFormat,
    type: HalfFloatType,
  });
  private readonly halfSmoothed = depthTarget(false);
  private readonly uniforms = {
    radius: {value: 0},
    rows: {value: 1},
    source: {value: null as Texture | null},
    stride: {value: new Vector2()},
  };
  private readonly fronts: Points<BufferGeometry, ShaderMaterial>;
  private readonly bodies: Points<BufferGeometry, ShaderMaterial>;
  private readonly smoother: Mesh<BufferGeometry, ShaderMaterial>;

  constructor(drops: BufferGeometry) {
    const {uniforms} = this;
    const drop = {uniforms, vertexShader: DROP_VERTEX_GLSL, fragmentShader: DROP_FRAGMENT_GLSL};
    this.fronts = new Points(drops, new ShaderMaterial(drop));
    this.bodies = new Points(
      drops,
      new ShaderMaterial({
        ...drop,
        defines: {THICKNESS: 1},
        blending: AdditiveBlending,
        depthTest: false,
      }),
    );
    const vertexShader =
      'varying vec2 vUv; void main() { vUv = uv; gl_Position = vec4(position, 1.0); }';
    this.smoother = new Mesh(
      SCREEN,
      new ShaderMaterial({
        uniforms,
        vertexShader,
        fragmentShader: SMOOTH_FRAGMENT_GLSL,
        depthTest: false,
      }),
    );
    for (const pass of [this.fronts, this.bodies, this.smoother]) pass.frustumCulled = false;
  }

  draw(renderer: WebGLRenderer, camera: Camera, radius: number): void {
    const {uniforms, depth, thickness, halfSmoothed} = this;
    const {z: width, w: height} = renderer.getViewport(new Vector4());
    const resize = (target: WebGLRenderTarget, coarseness: number): void => {
      const share = Math.min(1, MOST_ROWS / height) / coarseness;
      target.setSize(Math.ceil(share * width), Math.ceil(share * height));
    };
    const draw = (pass: Points | Mesh, target: WebGLRenderTarget): void => {
      uniforms.rows.value = target.height;
      renderer.setRenderTarget(target);
      renderer.render(pass, camera);
    };
    resize(depth, 1);
    resize(halfSmoothed, 1);
    resize(thickness, THICKNESS_COARSENESS);
    uniforms.radius.value = SWELL * radius;
    renderer.setClearColor(0, 0);
    draw(this.fronts, depth);
    draw(this.bodies, thickness);
    const {0: across, 5: up} = camera.projectionMatrix.elements;
    // In radii. The narrow pass takes out the streaks that the wide one leaves.
    for (const reach of [5, 1.7]) {
      const stride = (reach * uniforms.radius.value) / (2 * TAPS);
      uniforms.source.value = depth.texture;
      uniforms.stride.value.set(stride * across, 0);
      draw(this.smoother, halfSmoothed);
      uniforms.source.value = halfSmoothed.texture;
      uniforms.stride.value.set(0, stride * up);
      draw(this.smoother, depth);
    }
    renderer.setRenderTarget(null);
  }

  dispose(): void {
    for (const target of [this.depth, this.thickness, this.halfSmoothed]) target.dispose();
    for (const pass of [this.fronts, this.bodies, this.smoother]) pass.material.dispose();
  }
}
