// Copies of a thing as cards, which show pictures of it that were taken from all round.

import {
  DirectionalLight,
  HemisphereLight,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  LinearMipmapLinearFilter,
  Mesh,
  type Object3D,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
  ShaderMaterial,
  Sphere,
  SRGBColorSpace,
  Vector3,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';

import type {Instances} from '../../generated/kinema/v1/frame_pb';
import {floats} from '../service/packed';

const AZIMUTHS = 16;
const ELEVATIONS = 8;
const CELL_PIXELS = 64;

const VERTEX_GLSL = `
  #include <common>
  attribute vec3 place, size;
  attribute vec4 turn, tint;
  uniform vec4 ball;
  uniform float nearest;
  varying vec2 vUv;
  varying vec3 vTint;
  vec3 turned(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
  void main() {
    vec3 toEye = normalize(turned(vec4(-turn.xyz, turn.w), cameraPosition - place) / size - ball.xyz);
    vec3 right = normalize(vec3(toEye.z, 0.0, -toEye.x) + vec3(1e-9, 0.0, 0.0));
    vec3 corner = ball.xyz + ball.w * (position.x * right + position.y * cross(toEye, right));
    gl_Position = projectionMatrix * viewMatrix * vec4(place + turned(turn, size * corner), 1.0);
    if (distance(place, cameraPosition) < nearest) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    vec2 cells = vec2(${AZIMUTHS}, ${ELEVATIONS});
    vec2 angles = vec2(atan(toEye.x, toEye.z) / PI2 + 0.5, asin(clamp(toEye.y, -1.0, 1.0)) / PI + 0.5);
    vUv = (min(floor(angles * cells), cells - 1.0) + 0.5 * position.xy + 0.5) / cells;
    vTint = pow(tint.rgb, vec3(2.2));
  }`;

const FRAGMENT_GLSL = `
  uniform sampler2D pictures;
  varying vec2 vUv;
  varying vec3 vTint;
  void main() {
    vec4 texel = texture(pictures, vUv, -0.7);
    // Far away a thing covers little of a texel, and must not vanish for that.
    if (texel.a < mix(0.4, 0.05, min(fwidth(vUv.y) * ${ELEVATIONS * 3}.0, 1.0))) discard;
    gl_FragColor = vec4(vTint * texel.rgb / texel.a, 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
  }`;

export class Impostors extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  /** Copies nearer to the eye than this are left out. */
  readonly nearest = {value: 0};
  private readonly ball = new Vector4();
  private readonly pictures = new WebGLRenderTarget(
    AZIMUTHS * CELL_PIXELS,
    ELEVATIONS * CELL_PIXELS,
    {
      colorSpace: SRGBColorSpace,
      generateMipmaps: true,
      minFilter: LinearMipmapLinearFilter,
    },
  );

  constructor(readonly capacity: number) {
    super(new InstancedBufferGeometry());
    const card = new PlaneGeometry(2, 2);
    this.geometry.setIndex(card.index).setAttribute('position', card.getAttribute('position'));
    for (const [name, width] of Object.entries({place: 3, size: 3, turn: 4})) {
      this.geometry.setAttribute(
        name,
        new InstancedBufferAttribute(new Float32Array(width * capacity), width),
      );
    }
    this.geometry.setAttribute(
      'tint',
      new InstancedBufferAttribute(new Uint8Array(4 * capacity), 4, true),
    );
    this.geometry.boundingSphere = new Sphere();
    const uniforms = {
      pictures: {value: this.pictures.texture},
      ball: {value: this.ball},
      nearest: this.nearest,
    };
    this.material = new ShaderMaterial({
      uniforms,
      vertexShader: VERTEX_GLSL,
      fragmentShader: FRAGMENT_GLSL,
    });
    this.frustumCulled = false;
  }

  place({positions, rotations, scales, colors}: Instances): void {
    const write = (name: string, values: ArrayLike<number>, otherwise: number): void => {
      const attribute = this.geometry.getAttribute(name);
      if (values.length > 0) attribute.array.set(values);
      else attribute.array.fill(otherwise);
      attribute.needsUpdate = true;
    };
    write('place', floats(positions), 0);
    write('turn', floats(rotations), 0);
    write('size', floats(scales), 1);
    write('tint', colors, 255);
    this.geometry.instanceCount = positions.length / 12;
  }

  /** `model` stands at the origin, within `bounds`. */
  photograph(renderer: WebGLRenderer, model: Object3D, {center, radius}: Sphere): void {
    const {pictures} = this;
    const owner = model.parent;
    const lamp = new DirectionalLight(0xffffff, 1.8);
    const studio = new Scene().add(model, lamp, new HemisphereLight(0xf0f5ff, 0x85807a, 1.25));
    const camera = new OrthographicCamera(-radius, radius, radius, -radius, 0, 2 * radius);
    this.ball.set(center.x, center.y, center.z, radius);
    renderer.setClearColor(0, 0);
    pictures.scissorTest = true;
    for (let cell = 0; cell < AZIMUTHS * ELEVATIONS; ++cell) {
      const [column, row] = [cell % AZIMUTHS, Math.floor(cell / AZIMUTHS)];
      const polar = Math.PI * (1 - (row + 0.5) / ELEVATIONS);
      const toEye = new Vector3().setFromSphericalCoords(
        1,
        polar,
        2 * Math.PI * ((column + 0.5) / AZIMUTHS - 0.5),
      );
      camera.position.copy(center).addScaledVector(toEye, radius);
      camera.lookAt(center);
      lamp.position.copy(toEye).y += 0.8;
      pictures.scissor.copy(pictures.viewport.set(column, row, 1, 1).multiplyScalar(CELL_PIXELS));
      renderer.setRenderTarget(pictures);
      renderer.render(studio, camera);
    }
    renderer.setRenderTarget(null);
    owner?.add(model);
  }

  override dispose(): void {
    for (const part of [this.geometry, this.material, this.pictures]) part.dispose();
  }
}
