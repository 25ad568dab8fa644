// Triangle meshes, rigid or with their vertices given in each frame.

import {Box3, type BufferGeometry} from 'three';

import type {MeshDrawable, Vertices} from '../../generated/kinema/v1/frame_pb';
import {PLAIN} from '../render/paint';
import {IN_WORLD_SPACE, includePlaced} from '../render/placements';
import {Surface} from '../render/surface';
import {floats} from '../service/packed';
import type {GeometryResource} from '../world/geometry_resource';
import type {DrawableView, DrawContext} from './view';

export class MeshView implements DrawableView<MeshDrawable> {
  readonly object: Surface;
  private readonly source: GeometryResource;
  /** A copy of its own, if the mesh deforms. */
  private readonly deformed?: BufferGeometry;

  constructor({geometry, vertices}: MeshDrawable, {resources}: DrawContext) {
    this.source = resources.geometry(geometry);
    this.deformed = vertices && this.source.build().clone();
    this.object = new Surface(this.deformed ?? this.source.triangles(), this.source.shading);
  }

  fits({geometry, vertices}: MeshDrawable, {resources}: DrawContext): boolean {
    return resources.geometry(geometry) === this.source && !!vertices === !!this.deformed;
  }

  update(
    {vertices}: MeshDrawable,
    {placements, appearance = PLAIN, resources, extent}: DrawContext,
  ): void {
    if (vertices && this.deformed) {
      this.deform(this.deformed, vertices);
      extent.box.union(new Box3().setFromArray(floats(vertices.positions)));
    } else {
      includePlaced(extent.box, this.source.box, placements);
    }
    this.object.update(vertices ? IN_WORLD_SPACE : placements, appearance, resources);
  }

  dispose(): void {
    this.object.dispose();
    this.deformed?.dispose();
  }

  private deform(geometry: BufferGeometry, {positions, normals}: Vertices): void {
    const write = (name: string, packed: Uint8Array): void => {
      const attribute = geometry.getAttribute(name);
      attribute.array.set(this.source.attribute(packed, 3).array);
      attribute.needsUpdate = true;
    };
    write('position', positions);
    if (normals.length > 0) write('normal', normals);
    else geometry.computeVertexNormals();
  }
}
