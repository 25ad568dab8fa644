// The scene's lights or, if it has none, a sun, a sky and a weak lamp at the eye.

import {
  type Box3,
  type Camera,
  DirectionalLight,
  Group,
  HemisphereLight,
  Sphere,
  Vector3,
} from 'three';

import {type PlacedLight, SceneLights} from './scene_lights';
import type {ShaderPatch} from './shader_patch';
import {fitSunShadow} from './shadows';

const TO_SUN = new Vector3(-0.3, 0.85, 0.45).normalize();
const FULL_SKY = 1.25;
/** Stands in for the light that bounces, without which shadows and metals would be black. */
const FAINT_SKY = 0.25;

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
  private readonly sky = new HemisphereLight(0xf0f5ff, 0x85807a);
  private readonly sceneLights: SceneLights;

  constructor(shadowPixels: number) {
    super();
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(shadowPixels);
    this.sun.shadow.radius = 2;
    this.sceneLights = new SceneLights(shadowPixels);
    this.add(this.sun, this.sun.target, this.lamp, this.sky, this.sceneLights);
  }

  /** `lights` is undefined for a scene that has none. Shadows are cast by `subject`. */
  aim(lights: readonly PlacedLight[] | undefined, subject: Box3, camera: Camera): void {
    const sphere = subject.getBoundingSphere(new Sphere());
    this.sceneLights.show(lights ?? [], sphere);
    this.sun.visible = this.lamp.visible = !lights;
    this.sky.intensity = lights ? FAINT_SKY : FULL_SKY;
    camera.getWorldDirection(this.lamp.position).negate();
    fitSunShadow(this.sun, TO_SUN, sphere);
  }
}
