// Triangles with one appearance, drawn at any number of placements.

import {
  type BufferGeometry,
  Color,
  DynamicDrawUsage,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  Sphere,
  SRGBColorSpace,
  Vector3,
} from 'three';

import type {Appearance} from '../../generated/kinema/v1/resource_pb';
import type {Resources} from '../world/resources';
import {Paint, type PaintOptions} from './paint';
import type {Placements} from './placements';

export const MIRROR = new Matrix4().makeScale(-1, 1, 1);
/** Anything fainter casts no shadow, since a shadow is all or nothing. */
const SHADOW_OPACITY = 0.5;

const matrix = new Matrix4();
const tint = new Color();

export interface SurfaceOptions extends PaintOptions {
  /** Drawn after all else, with no part in shadows. */
  overlay?: boolean;
}

/** The caller owns the geometry. */
export class Surface extends Group {
  morphWeights?: number[];
  private readonly paint: Paint;
  private single?: Mesh;
  /** Plain and mirrored instances, since one draw call has one winding. */
  private readonly batches: (InstancedMesh | undefined)[] = [undefined, undefined];

  constructor(
    public geometry: BufferGeometry,
    private readonly options: SurfaceOptions = {},
  ) {
    super();
    this.paint = new Paint(options);
    this.matrixAutoUpdate = false;
    this.renderOrder = options.overlay ? 1 : 0;
  }

  update(placements: Placements, look: Appearance, resources: Resources, tints?: Uint8Array): void {
    this.paint.update(look, resources);
    for (const child of this.children) child.visible = false;
    if (placements.length === 16 && !tints) this.placeOne(placements);
    else this.placeMany(placements, tints);
  }

  override dispose(): void {
    this.paint.dispose();
    for (const batch of this.batches) batch?.dispose();
  }

  private placeOne(placement: Placements): void {
    this.single ??= this.adopt(new Mesh(this.geometry, this.paint.material));
    this.single.matrix.fromArray(placement);
    this.show(this.single);
  }

  private placeMany(placements: Placements, tints?: Uint8Array): void {
    const counts = [0, 0];
    for (let i = 0; i < placements.length; i += 16) {
      const side = matrix.fromArray(placements, i).determinant() < 0 ? 1 : 0;
      if (side) matrix.premultiply(MIRROR);
      const batch = this.batch(side, placements.length / 16);
      if (tints) {
        const [r, g, b] = tints.subarray(i / 4, i / 4 + 3);
        batch.setColorAt(counts[side], tint.setRGB(r / 255, g / 255, b / 255, SRGBColorSpace));
      }
      batch.setMatrixAt(counts[side]++, matrix);
    }
    this.batches.forEach((batch, side) => {
      if (!batch || counts[side] === 0) return;
      batch.count = counts[side];
      batch.instanceMatrix.needsUpdate = true;
      if (batch.instanceColor) batch.instanceColor.needsUpdate = true;
      batch.boundingSphere?.center.fromArray(batch.instanceMatrix.array, 12);
      this.show(batch);
    });
  }

  private batch(side: number, capacity: number): InstancedMesh {
    const old = this.batches[side];
    if (old && old.instanceMatrix.count >= capacity) return old;
    old?.removeFromParent().dispose();
    const room = old ? 2 * capacity : capacity;
    const batch = this.adopt(new InstancedMesh(this.geometry, this.paint.material, room));
    batch.instanceMatrix.setUsage(DynamicDrawUsage);
    // Only its centre is read, to sort see-through things.
    batch.boundingSphere = new Sphere(new Vector3(), 0);
    if (side) batch.matrix.copy(MIRROR);
    this.batches[side] = batch;
    return batch;
  }

  private adopt<M extends Mesh>(mesh: M): M {
    mesh.matrixAutoUpdate = false;
    mesh.frustumCulled = false;
    mesh.receiveShadow = !this.options.overlay;
    mesh.customDepthMaterial = mesh.customDistanceMaterial = this.paint.shadowMaterial;
    this.add(mesh);
    return mesh;
  }

  private show(mesh: Mesh): void {
    mesh.visible = true;
    mesh.matrixWorldNeedsUpdate = true;
    mesh.geometry = this.geometry;
    mesh.material = this.paint.material;
    mesh.castShadow = !this.options.overlay && this.paint.material.opacity >= SHADOW_OPACITY;
    mesh.morphTargetInfluences = this.morphWeights;
  }
}
