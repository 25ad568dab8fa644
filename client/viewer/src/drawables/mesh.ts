// Triangle meshes, rigid or with their vertices given in each frame.

import {Box3, BufferAttribute, type BufferGeometry, Color} from 'three';

import type {MeshDrawable, Vertices} from '../../generated/kinema/v1/frame_pb';
import {AlphaMode} from '../../generated/kinema/v1/resource_pb';
import {PLAIN} from '../render/paint';
import {IN_WORLD_SPACE, includePlaced} from '../render/placements';
import {Surface} from '../render/surface';
import {floats} from '../service/packed';
import type {GeometryResource} from '../world/geometry_resource';
import type {DrawableView, DrawContext} from './view';

const LINEAR_OF_BYTE = Float32Array.from(
  {length: 256},
  (_, byte) => new Color().setScalar(byte / 255).convertSRGBToLinear().r,
);

function isTinted(vertices: Vertices | undefined): boolean {
  return !!vertices && vertices.colors.length > 0;
}

export class MeshView implements DrawableView<MeshDrawable> {
  readonly object: Surface;
  private readonly source: GeometryResource;
  /** A copy of its own, if the mesh deforms. */
  private readonly deformed?: BufferGeometry;
  /** If each frame brings the colours of its vertices. */
  private readonly tints?: BufferAttribute;

  constructor({geometry, vertices}: MeshDrawable, {resources}: DrawContext) {
    this.source = resources.geometry(geometry);
    this.deformed = vertices && this.source.build().clone();
    const {shading, drawnVertexCount} = this.source;
    if (isTinted(vertices)) {
      this.tints = new BufferAttribute(new Float32Array(4 * drawnVertexCount), 4);
      this.deformed?.setAttribute('color', this.tints);
      shading.vertexColors = true;
    }
    this.object = new Surface(this.deformed ?? this.source.triangles(), {
      ...shading,
      // Tinted meshes are mostly opaque, and a wave must hide those behind it.
      adjust: material => (material.depthWrite ||= !!this.tints),
    });
  }

  fits({geometry, vertices}: MeshDrawable, {resources}: DrawContext): boolean {
    return (
      resources.geometry(geometry) === this.source &&
      !!vertices === !!this.deformed &&
      isTinted(vertices) === !!this.tints
    );
  }

  update(
    {vertices}: MeshDrawable,
    {placements, tints, appearance = PLAIN, resources, extent}: DrawContext,
  ): void {
    if (vertices && this.deformed) {
      this.deform(this.deformed, vertices);
      extent.box.union(new Box3().setFromArray(floats(vertices.positions)));
    } else {
      includePlaced(extent.box, this.source.box, placements);
    }
    const look = this.tints
      ? {...appearance, color: [1, 1, 1, 1], alphaMode: AlphaMode.BLEND}
      : appearance;
    this.object.update(vertices ? IN_WORLD_SPACE : placements, look, resources, tints);
  }

  dispose(): void {
    this.object.dispose();
    this.deformed?.dispose();
  }

  private deform(geometry: BufferGeometry, {positions, normals, colors}: Vertices): void {
    const write = (name: string, packed: Uint8Array): void => {
      const attribute = geometry.getAttribute(name);
      attribute.array.set(this.source.attribute(packed, 3).array);
      attribute.needsUpdate = true;
    };
    write('position', positions);
    if (normals.length > 0) write('normal', normals);
    else geometry.computeVertexNormals();
    if (!this.tints) return;
    const {array} = this.tints;
    for (let i = 0; i < array.length; ++i) {
      const byte = colors[4 * this.source.sourceOf(i >> 2) + (i & 3)];
      array[i] = i % 4 === 3 ? byte / 255 : LINEAR_OF_BYTE[byte];
    }
    this.tints.needsUpdate = true;
  }
}
