// The lights that a scene brings with it.

import {
  DirectionalLight,
  Group,
  MathUtils,
  type Matrix4,
  PointLight,
  type Sphere,
  SpotLight,
  SRGBColorSpace,
  Vector3,
} from 'three';

import {LightKind} from '../../generated/kinema/v1/camera_pb';
import type {LightDrawable} from '../../generated/kinema/v1/frame_pb';
import {fitLampShadow, fitSunShadow} from './shadows';

/** Every shader loops over all lights, and each shadow takes one of a GPU's 16 textures. */
export const MOST_LIGHTS = 16;
const MOST_SHADOWS = 6;

export interface PlacedLight {
  light: LightDrawable;
  placement: Matrix4;
}

type Lamp = DirectionalLight | PointLight | SpotLight;

function makeLamp(kind: LightKind, shadowPixels: number): Lamp {
  let lamp: Lamp;
  if (kind === LightKind.DIRECTIONAL) lamp = new DirectionalLight();
  else lamp = kind === LightKind.SPOT ? new SpotLight() : new PointLight();
  // A point light draws six maps.
  lamp.shadow.mapSize.setScalar(lamp instanceof PointLight ? shadowPixels / 2 : shadowPixels);
  lamp.shadow.radius = 2;
  return lamp;
}

function adjust(lamp: Lamp, {light, placement}: PlacedLight, subject: Sphere): void {
  const [red = 0, green = 0, blue = 0] = light.color;
  lamp.color.setRGB(red, green, blue, SRGBColorSpace);
  // A white matt surface sends back 1 / pi of its irradiance.
  lamp.intensity = Math.PI * light.intensity;
  lamp.position.setFromMatrixPosition(placement);
  const forward = new Vector3(0, 0, 1).transformDirection(placement);
  if (lamp instanceof SpotLight) {
    lamp.target.position.addVectors(lamp.position, forward);
    lamp.angle = MathUtils.degToRad(light.coneDegrees);
    // GLSL's smoothstep is undefined between equal edges.
    lamp.penumbra = Math.max(light.softness, 0.005);
  }
  if (lamp instanceof DirectionalLight) fitSunShadow(lamp, forward.negate(), subject);
  else fitLampShadow(lamp, subject);
  if (!(lamp instanceof PointLight)) lamp.target.updateMatrixWorld();
}

export class SceneLights extends Group {
  private readonly lamps: {kind: LightKind; lamp: Lamp}[] = [];

  constructor(private readonly shadowPixels: number) {
    super();
  }

  show(lights: readonly PlacedLight[], subject: Sphere): void {
    const shown = lights.slice(0, MOST_LIGHTS);
    // A lamp is kept while its kind is, with its shadow map.
    const kept = this.lamps.findIndex(({kind}, i) => kind !== shown.at(i)?.light.kind);
    if (kept >= 0) for (const {lamp} of this.lamps.splice(kept)) lamp.removeFromParent().dispose();
    let shadows = 0;
    shown.forEach((placed, i) => {
      const {kind} = placed.light;
      if (i === this.lamps.length) {
        this.lamps.push({kind, lamp: makeLamp(kind, this.shadowPixels)});
        this.add(this.lamps[i].lamp);
      }
      const {lamp} = this.lamps[i];
      lamp.castShadow = placed.light.shadows && ++shadows <= MOST_SHADOWS;
      adjust(lamp, placed, subject);
    });
  }
}
