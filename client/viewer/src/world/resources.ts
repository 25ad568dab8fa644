// The resources that a stream has sent and not released.

import type {Resource, Rig} from '../../generated/kinema/v1/resource_pb';
import {GeometryResource} from './geometry_resource';
import {ImageResource} from './image_resource';

class RigResource {
  constructor(readonly message: Rig) {}
}

export type Loaded = GeometryResource | ImageResource | RigResource;

/** Undefined for a kind from a newer server. */
async function load({kind}: Resource): Promise<Loaded | undefined> {
  switch (kind.case) {
    case 'geometry':
      return new GeometryResource(kind.value);
    case 'image':
      return ImageResource.decode(kind.value);
    case 'rig':
      return new RigResource(kind.value);
    case undefined:
      return undefined;
  }
}

export async function loadResources(resources: readonly Resource[]): Promise<Map<bigint, Loaded>> {
  const loaded = await Promise.all(resources.map(load));
  return new Map(loaded.flatMap((one, i) => (one ? [[resources[i].id, one] as const] : [])));
}

export class Resources {
  private readonly held = new Map<bigint, Loaded>();

  get hasBrokenImage(): boolean {
    return [...this.held.values()].some(one => one instanceof ImageResource && one.broken);
  }

  has(id: bigint): boolean {
    return this.held.has(id);
  }

  add(loaded: ReadonlyMap<bigint, Loaded>): void {
    this.release(loaded.keys());
    for (const [id, one] of loaded) this.held.set(id, one);
  }

  release(ids: Iterable<bigint>): void {
    for (const id of ids) {
      const one = this.held.get(id);
      if (one && 'dispose' in one) one.dispose();
      this.held.delete(id);
    }
  }

  keepOnly(resources: readonly Resource[]): void {
    const wanted = new Set(resources.map(({id}) => id));
    this.release([...this.held.keys()].filter(id => !wanted.has(id)));
  }

  clear(): void {
    this.release([...this.held.keys()]);
  }

  geometry(id: bigint): GeometryResource {
    return this.find(id, 'geometry', one => one instanceof GeometryResource);
  }

  image(id: bigint): ImageResource {
    return this.find(id, 'image', one => one instanceof ImageResource);
  }

  rig(id: bigint): Rig {
    return this.find(id, 'rig', one => one instanceof RigResource).message;
  }

  private find<T extends Loaded>(id: bigint, kind: string, is: (one?: Loaded) => one is T): T {
    const one = this.held.get(id);
    if (!is(one)) throw new Error(`the server has not sent ${kind} ${id}`);
    return one;
  }
}
