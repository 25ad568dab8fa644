// Keeps a three.js scene in step with a session's frames.

import {Group, Matrix4, Vector3, type WebGLRenderer} from 'three';

import {createView} from '../drawables/kinds';
import {describeCopies, mostInFull, ThrongView} from '../drawables/throng';
import type {DrawableView, DrawContext, Overlays} from '../drawables/view';
import type {Frame, NodeFrame} from '../../generated/kinema/v1/frame_pb';
import {placeNode} from '../render/placements';
import {MOST_LIGHTS, type PlacedLight} from '../render/scene_lights';
import type {Shot, Viewpoint} from '../render/viewpoint';
import {describeError} from '../service/client';
import {Extent, unionOf} from './extent';
import {type Loaded, Resources} from './resources';

interface Shown {
  /** The drawable's case, and whether it is a throng. */
  kind: string;
  view: DrawableView<unknown>;
}

function hasLight({drawables}: NodeFrame): boolean {
  return drawables.some(({kind}) => kind.case === 'light');
}

/** A hidden camera has no outline, but still sees. */
function findShot({nodes, camera}: Frame, chosen: bigint | undefined): Shot | undefined {
  const node = nodes.find(({id}) => id === chosen) ?? nodes.find(({id}) => id === camera);
  const kind = node?.drawables.find(({kind}) => kind.case === 'camera')?.kind;
  if (!node || kind?.case !== 'camera') return undefined;
  return {name: node.name, lens: kind.value, placement: new Matrix4().fromArray(placeNode(node))};
}

export class World {
  readonly root = new Group();
  readonly resources = new Resources();
  readonly overlays: Overlays = {skeletons: false, liquids: 'metaballs'};
  /** The id of a camera to see through in place of the scene's active one. */
  chosenCamera: bigint | undefined;
  /** Round all that is worth looking at. Never empty. */
  boxes = new Extent().boxes();
  bounds = unionOf(this.boxes);
  /** Whether `boxes` is only a guess, because nothing with a size is drawn. */
  empty = true;
  hasGround = false;
  /** The camera that the scene is seen through, if it has one. */
  shot: Shot | undefined;
  /** Those that are not hidden, or undefined if the scene has none at all. */
  lights: PlacedLight[] | undefined;
  /** What could not be drawn, in words. */
  problems: string[] = [];
  /** By node id and place among the node's drawables. */
  private shown = new Map<string, Shown>();

  /** Takes a frame's resources. Every frame of a stream comes here, drawn or not. */
  receive(frame: Frame, loaded: ReadonlyMap<bigint, Loaded>): void {
    this.resources.release(frame.releasedResources);
    this.resources.add(loaded);
  }

  /** Shows the frame that was last received. */
  show(frame: Frame): void {
    const before = this.shown;
    const extent = new Extent();
    const lights: PlacedLight[] = [];
    this.shown = new Map();
    this.problems = this.resources.hasBrokenImage ? ['A texture is damaged, and is left out'] : [];
    for (const node of frame.nodes) {
      if (node.hidden) for (const i of node.drawables.keys()) this.hide(`${node.id}/${i}`, before);
      else this.showNode(node, before, extent, lights);
      extent.finishNode(new Vector3().fromArray(node.position));
    }
    const kept = new Set(this.shown.values());
    for (const shown of before.values()) if (!kept.has(shown)) World.discard(shown);
    this.boxes = extent.boxes();
    this.bounds = unionOf(this.boxes);
    this.empty = extent.empty;
    this.hasGround = extent.grounds.length > 0;
    this.shot = findShot(frame, this.chosenCamera);
    this.lights = frame.nodes.some(hasLight) ? lights : undefined;
    if (lights.length > MOST_LIGHTS)
      this.problems.push(`Only the first ${MOST_LIGHTS} lights shine`);
  }

  beforeRender(viewpoint: Viewpoint, renderer: WebGLRenderer): void {
    for (const {view} of this.shown.values())
      if (view.object.visible) view.beforeRender?.(viewpoint, renderer);
  }

  clear(): void {
    for (const shown of this.shown.values()) World.discard(shown);
    this.shown.clear();
    this.resources.clear();
    this.hasGround = false;
    this.shot = this.lights = undefined;
    this.problems = [];
  }

  private static discard({view}: Shown): void {
    view.object.removeFromParent();
    view.dispose();
  }

  /** Keeps the view, so that a node which blinks is not built again each time. */
  private hide(key: string, before: Map<string, Shown>): void {
    const shown = before.get(key);
    if (!shown) return;
    shown.view.object.visible = false;
    this.shown.set(key, shown);
  }

  private showNode(
    node: NodeFrame,
    before: Map<string, Shown>,
    extent: Extent,
    lights: PlacedLight[],
  ): void {
    node.drawables.forEach(({kind, appearance, instances}, i) => {
      const key = `${node.id}/${i}`;
      try {
        const most = instances ? mostInFull(kind, this.resources) : Infinity;
        const throng =
          instances && instances.positions.length / 12 > most
            ? {data: kind.value, instances, mostInFull: most}
            : undefined;
        const context: DrawContext = {
          ...(instances && !throng ? describeCopies(instances) : {placements: placeNode(node)}),
          appearance,
          resources: this.resources,
          overlays: this.overlays,
          extent,
          lights,
        };
        const [data, name] = [throng ?? kind.value, [kind.case, !!throng].join()];
        let shown = before.get(key);
        if (shown?.kind !== name || !shown.view.fits(data, context)) {
          const view = createView(kind, context);
          shown = {kind: name, view: throng ? new ThrongView(view, throng) : view};
          this.root.add(shown.view.object);
        }
        this.shown.set(key, shown);
        shown.view.object.visible = false;
        shown.view.update(data, context);
        shown.view.object.visible = true;
        // A bulb would otherwise shut its own light in.
        if (hasLight(node)) shown.view.object.traverse(part => (part.castShadow = false));
      } catch (error) {
        this.problems.push(`"${node.name}" cannot be drawn: ${describeError(error)}`);
      }
    });
  }
}
