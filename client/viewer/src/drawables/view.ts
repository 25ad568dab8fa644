// What each kind of drawable implements. A new kind is one file here and one line in kinds.ts.

import type {Object3D, WebGLRenderer} from 'three';

import type {PointsDrawable} from '../../generated/kinema/v1/frame_pb';
import type {Appearance} from '../../generated/kinema/v1/resource_pb';
import type {Placements} from '../render/placements';
import type {PlacedLight} from '../render/scene_lights';
import type {Viewpoint} from '../render/viewpoint';
import type {Extent} from '../world/extent';
import type {Resources} from '../world/resources';

export type Liquids = 'metaballs' | 'mesh' | 'particles';

/** Extras that the user turns on. */
export interface Overlays {
  skeletons: boolean;
  liquids: Liquids;
}

export interface DrawContext {
  /** The node's placement, or those of the drawable's instances. */
  placements: Placements;
  /** For each instance, 4 bytes of sRGB that multiply its colour. */
  tints?: Uint8Array;
  /** For each instance of a skeleton, which of its poses it takes. */
  poses?: Uint32Array;
  appearance: Appearance | undefined;
  resources: Resources;
  overlays: Overlays;
  /** For the view to grow by what it draws. */
  extent: Extent;
  /** For the view to add its lights to. */
  lights: PlacedLight[];
}

export interface DrawableView<Data> {
  /** In world space. */
  readonly object: Object3D;
  /** Whether `update` can show this. If not, the view is replaced. */
  fits(data: Data, context: DrawContext): boolean;
  update(data: Data, context: DrawContext): void;
  /** For what depends on the camera. */
  beforeRender?(viewpoint: Viewpoint, renderer: WebGLRenderer): void;
  /** Frees what the view made, but no resource. */
  dispose(): void;
}

export function meltsTogether({merged}: PointsDrawable, {overlays}: DrawContext): boolean {
  return merged && overlays.liquids !== 'particles';
}
