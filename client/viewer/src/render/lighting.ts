// A sun that casts shadows, a sky, and a weak lamp at the eye so that no side is dark.

import {
  type Box3,
  type Camera,
  DirectionalLight,
  Group,
  HemisphereLight,
  Sphere,
  Vector3,
} from 'three';

import type {ShaderPatch} from './shader_patch';

export const TO_SUN = new Vector3(-0.3, 0.85, 0.45).normalize();
/** How far beyond the things that cast them shadows reach, in their radii. */
const SHADOW_REACH = 40;

/** Gives metals a sky to mirror, at far less cost than filtering an environment map. */
export const SKY_REFLECTION: ShaderPatch = {
  name: 'sky-reflection',
  fragment: {
    after: {
      lights_fragment_maps: `
        float height = dot(reflect(-geometryViewDir, geometryNormal), hemisphereLights[0].direction);
        float blur = 0.05 + material.roughness;
        radiance += RECIPROCAL_PI * mix(hemisphereLights[0].groundColor,
            1.5 * hemisphereLights[0].skyColor, smoothstep(-blur, blur, height));`,
    },
  },
};

export class Lighting extends Group {
  private readonly sun = new DirectionalLight(0xfff6ea, 2);
  private readonly lamp = new DirectionalLight(0xffffff, 1);

  constructor(shadowPixels: number) {
    super();
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(shadowPixels);
    this.sun.shadow.radius = 2;
    this.add(this.sun, this.sun.target, this.lamp, new HemisphereLight(0xf0f5ff, 0x85807a, 1.25));
  }

  /** Spends the shadow map on `subject`. */
  aim(subject: Box3, camera: Camera): void {
    camera.getWorldDirection(this.lamp.position).negate();

    // Sizes in steps, and places in whole texels, keep the edges of still shadows still.
    const {center, radius: exact} = subject.getBoundingSphere(new Sphere());
    const radius = 1.25 ** Math.ceil(Math.log(1.05 * exact) / Math.log(1.25));
    const {shadow} = this.sun;
    const texel = (2 * radius) / shadow.mapSize.x;
    const across = new Vector3(0, 1, 0).cross(TO_SUN).normalize();
    for (const axis of [across, TO_SUN.clone().cross(across)]) {
      center.addScaledVector(axis, -(center.dot(axis) % texel));
    }
    this.sun.target.position.copy(center);
    this.sun.position.copy(center).addScaledVector(TO_SUN, radius);

    const far = SHADOW_REACH * radius;
    Object.assign(shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: 0,
      far,
    });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 3 * texel;
    shadow.bias = (-2 * texel) / far;
  }
}
