// Planes, drawn as grounds without end.

import {Group, Matrix4, Mesh, Plane, Vector3} from 'three';

import {type ShapeDrawable, ShapeKind} from '../../generated/kinema/v1/frame_pb';
import {Floor, FLOOR_DISC} from '../render/floor';
import {Paint, PLAIN} from '../render/paint';
import type {Viewpoint} from '../render/viewpoint';
import type {DrawableView, DrawContext} from './view';

const SHADING = {
  // Dimmed, or things of the default colour would vanish against a ground of the default colour.
  color_fragment: 'diffuseColor.rgb *= vec3(0.2, 0.22, 0.26) * (1.0 + 0.45 * floorGrid());',
  colorspace_fragment: 'gl_FragColor.rgb = mix(backdrop, gl_FragColor.rgb, floorPresence());',
};

class Ground extends Mesh {
  readonly plane = new Matrix4();
  readonly floor = new Floor();
  readonly paint = new Paint({
    shading: [this.floor.patch('ground', SHADING)],
    // Whatever lies flat on the ground shows.
    adjust: material =>
      Object.assign(material, {polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 8}),
  });

  constructor() {
    super(FLOOR_DISC);
    this.receiveShadow = true;
    this.frustumCulled = false;
    this.matrixAutoUpdate = false;
  }
}

export class GroundView implements DrawableView<ShapeDrawable> {
  readonly object = new Group();
  private readonly grounds: Ground[];

  constructor({placements}: DrawContext) {
    this.grounds = Array.from({length: placements.length / 16}, () => new Ground());
    for (const ground of this.grounds) this.object.add(ground);
  }

  fits({kind}: ShapeDrawable, {placements}: DrawContext): boolean {
    return kind === ShapeKind.PLANE && placements.length === 16 * this.grounds.length;
  }

  update(
    _shape: ShapeDrawable,
    {placements, appearance = PLAIN, resources, extent}: DrawContext,
  ): void {
    this.grounds.forEach((ground, i) => {
      ground.plane.fromArray(placements, 16 * i);
      ground.paint.update(appearance, resources);
      ground.material = ground.paint.material;
      extent.grounds.push(new Plane(new Vector3(0, 1, 0), 0).applyMatrix4(ground.plane));
    });
  }

  beforeRender(viewpoint: Viewpoint): void {
    for (const ground of this.grounds) {
      ground.matrix.copy(ground.floor.fit(ground.plane, viewpoint));
      ground.matrixWorldNeedsUpdate = true;
    }
  }

  dispose(): void {
    for (const ground of this.grounds) ground.paint.dispose();
  }
}
