// A Geometry, laid out for the GPU.

import {Box3, BufferAttribute, BufferGeometry, Sphere, Vector3} from 'three';

import type {Geometry} from '../../generated/kinema/v1/resource_pb';
import {SkinWeights} from '../render/skinning';
import {floats} from '../service/packed';

function gather(values: Float32Array, size: number, indices?: readonly number[]): BufferAttribute {
  if (!indices) return new BufferAttribute(values, size);
  const gathered = new Float32Array(size * indices.length);
  for (let i = 0; i < gathered.length; ++i) {
    gathered[i] = values[size * indices[Math.floor(i / size)] + (i % size)];
  }
  return new BufferAttribute(gathered, size);
}

export class GeometryResource {
  readonly box: Box3;
  /** For each morph target, a box round its displacements. */
  readonly morphBoxes: Box3[];
  /** The vertex at each corner, if corners must be drawn apart: the GPU has one index for all. */
  private readonly corners?: readonly number[];
  private whole?: BufferGeometry;
  private readonly runs = new Map<string, BufferGeometry>();
  private weights?: SkinWeights;

  constructor(readonly message: Geometry) {
    const {normalIndices, uvIndices, triangles, positions, morphTargets} = message;
    this.corners = normalIndices.length + uvIndices.length > 0 ? triangles : undefined;
    this.box = new Box3().setFromArray(floats(positions));
    this.morphBoxes = morphTargets.map(target =>
      new Box3().setFromArray(floats(target.positions)).expandByPoint(new Vector3()),
    );
  }

  get drawnVertexCount(): number {
    return this.corners?.length ?? this.message.positions.length / 12;
  }

  get shading(): {flatShading: boolean; vertexColors: boolean} {
    return {
      flatShading: this.message.normals.length === 0,
      vertexColors: this.message.colors.length > 0,
    };
  }

  /** The message's vertex behind a drawn one. */
  sourceOf(drawnVertex: number): number {
    return this.corners?.[drawnVertex] ?? drawnVertex;
  }

  /** An attribute from `size` floats for each of the message's vertices. */
  attribute(packed: Uint8Array, size: number): BufferAttribute {
    return gather(floats(packed), size, this.corners);
  }

  /** Shared by all who draw these triangles, and freed with the resource. */
  triangles(first = 0, count = this.message.triangles.length / 3): BufferGeometry {
    const whole = (this.whole ??= this.build());
    if (3 * count === this.message.triangles.length) return whole;
    const key = `${first}+${count}`;
    const run =
      this.runs.get(key) ??
      Object.assign(new BufferGeometry(), {
        index: whole.index,
        attributes: whole.attributes,
        morphAttributes: whole.morphAttributes,
        morphTargetsRelative: true,
        boundingSphere: whole.boundingSphere,
        drawRange: {start: 3 * first, count: 3 * count},
      });
    this.runs.set(key, run);
    return run;
  }

  skinWeights(): SkinWeights {
    return (this.weights ??= new SkinWeights(this));
  }

  /** A copy for the caller to change and to free. */
  build(): BufferGeometry {
    const {message, corners} = this;
    const geometry = new BufferGeometry();
    const add = (name: string, packed: Uint8Array, size: number, own: number[] = []): void => {
      if (packed.length === 0) return;
      geometry.setAttribute(name, gather(floats(packed), size, own.length > 0 ? own : corners));
    };
    add('position', message.positions, 3);
    add('normal', message.normals, 3, message.normalIndices);
    add('uv', message.uvs, 2, message.uvIndices);
    add('uv1', message.secondUvs, 2);
    add('color', message.colors, 4);
    if (!corners) geometry.setIndex(message.triangles);
    // Flat shading ignores these, but they keep a surface from shadowing itself.
    if (message.normals.length === 0) geometry.computeVertexNormals();
    geometry.boundingSphere = this.box.getBoundingSphere(new Sphere());
    this.addMorphTargets(geometry);
    return geometry;
  }

  dispose(): void {
    for (const geometry of [this.whole, ...this.runs.values()]) geometry?.dispose();
    this.weights?.texture.dispose();
  }

  private addMorphTargets(geometry: BufferGeometry): void {
    const targets = this.message.morphTargets;
    if (targets.length === 0) return;
    const still = new BufferAttribute(new Float32Array(3 * this.drawnVertexCount), 3);
    const moves = (packed: Uint8Array): BufferAttribute =>
      packed.length > 0 ? this.attribute(packed, 3) : still;
    geometry.morphTargetsRelative = true;
    geometry.morphAttributes.position = targets.map(target => moves(target.positions));
    if (targets.some(target => target.normals.length > 0)) {
      geometry.morphAttributes.normal = targets.map(target => moves(target.normals));
    }
  }
}
