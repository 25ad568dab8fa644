// Spends each light's shadow map on the things that are drawn.

import {
  type DirectionalLight,
  MathUtils,
  type PointLight,
  type Sphere,
  SpotLight,
  Vector3,
} from 'three';

/** How far beyond the things that cast them shadows reach, in their radii. */
const SHADOW_REACH = 40;
/** One flat map cannot cover a hemisphere, so a wider spot's rim casts no shadow. */
const WIDEST_SHADOW = MathUtils.degToRad(75);

/** Also turns the light, so that it shines from `toSun`. */
export function fitSunShadow(sun: DirectionalLight, toSun: Vector3, subject: Sphere): void {
  // Sizes in steps, and places in whole texels, keep the edges of still shadows still.
  const radius = 1.25 ** Math.ceil(Math.log(1.05 * subject.radius) / Math.log(1.25));
  const center = subject.center.clone();
  const {shadow} = sun;
  const texel = (2 * radius) / shadow.mapSize.x;
  const across = new Vector3(0, 1, 0).cross(toSun).normalize();
  for (const axis of [across, toSun.clone().cross(across)]) {
    center.addScaledVector(axis, -(center.dot(axis) % texel));
  }
  sun.target.position.copy(center);
  sun.position.copy(center).addScaledVector(toSun, radius);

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

export function fitLampShadow(lamp: PointLight | SpotLight, subject: Sphere): void {
  const {shadow} = lamp;
  const distance = Math.max(lamp.position.distanceTo(subject.center), subject.radius / 2);
  let halfAngle = Math.PI / 4;
  if (lamp instanceof SpotLight) {
    halfAngle = Math.min(lamp.angle, WIDEST_SHADOW);
    lamp.shadow.focus = halfAngle / lamp.angle;
  }
  const texel = (2 * distance * Math.tan(halfAngle)) / shadow.mapSize.x;
  shadow.camera.near = distance / 200;
  shadow.camera.far = distance + SHADOW_REACH * subject.radius;
  shadow.camera.updateProjectionMatrix();
  shadow.normalBias = 3 * texel;
  // In perspective, depth changes by near / distance² for each metre.
  shadow.bias = (-texel * shadow.camera.near) / distance ** 2;
}
