// The live picture. It draws the newest frame, and only when something has changed.

import type {Frame} from '../../generated/kinema/v1/frame_pb';
import {Stage} from '../render/stage';
import {loadResources} from '../world/resources';
import {World} from '../world/world';
import {Annotations} from './annotations';
import {Camera} from './camera';
import {find} from './dom';

/** Finer screens cost much and show little more. */
const MOST_PIXEL_RATIO = 2;
const SLOW_DRAW_MS = 30;
/** The pause after a draw, as a share of the time by which it was slow. */
const REST_SHARE = 0.5;
const LONGEST_REST_MS = 300;

export class Picture {
  readonly world = new World();
  readonly annotations = new Annotations();
  readonly stage: Stage;
  readonly camera: Camera;
  frame: Frame | undefined;
  private readonly canvas = find('picture', HTMLCanvasElement);
  private readonly cameraButton = find('camera', HTMLButtonElement);
  private readonly liquidsMenu = find('liquids', HTMLSelectElement);
  /** Whether the world has yet to show `frame`. */
  private stale = false;
  private wanted = false;
  private requested = false;
  private restUntil = 0;

  constructor(private readonly onShown: (frame: Frame, problems: readonly string[]) => void) {
    this.stage = new Stage(this.canvas, this.world, 2048);
    this.camera = new Camera(this.stage.view, this.canvas, () => this.orbit(true));
    this.world.root.add(this.annotations.marks);
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
    this.canvas.addEventListener('webglcontextrestored', () => this.redraw());
  }

  /**
   * The ids of a new `stream` owe nothing to the last one's, since the server may be another. A
   * `visit` to the past brings all its resources too, but those already held are the same.
   */
  async receive(
    frame: Frame,
    start: 'stream' | 'visit' | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    const {resources} = this.world;
    const loaded = await loadResources(
      frame.resources.filter(({id}) => start !== 'visit' || !resources.has(id)),
    );
    if (signal.aborted) return;
    if (start === 'stream') this.world.clear();
    if (start === 'visit') resources.keepOnly(frame.resources);
    this.annotations.record(frame);
    this.world.receive(frame, loaded);
    this.frame = frame;
    this.cameraButton.hidden = frame.camera === 0n;
    this.liquidsMenu.hidden &&= !frame.nodes.some(({drawables}) =>
      drawables.some(({kind}) => kind.case === 'points' && kind.value.merged),
    );
    this.refresh();
  }

  /** Makes way for another session. */
  clear(): void {
    this.frame = undefined;
    this.world.clear();
    this.annotations.clear();
    this.liquidsMenu.hidden = this.world.overlays.liquids !== 'mesh';
    this.cameraButton.hidden = true;
    this.redraw();
  }

  /** Forgets where the user was looking from. */
  resetView(): void {
    this.world.chosenCamera = undefined;
    this.camera.reframe(true);
    this.orbit(false);
  }

  /** Whether the picture is that of one of the scene's cameras. */
  get showsShot(): boolean {
    return !!this.world.shot && !this.stage.orbiting;
  }

  /** Chooses between the orbit camera and the scene's, for whenever it has one. */
  orbit(orbiting: boolean): void {
    this.stage.orbiting = orbiting;
    this.cameraButton.setAttribute('aria-pressed', String(!orbiting));
    this.redraw();
  }

  /** From the orbit camera to the scene's active one, through its others, and back. */
  nextCamera(): void {
    const {world, frame} = this;
    const cameras = (frame?.nodes ?? []).filter(({drawables}) =>
      drawables.some(({kind}) => kind.case === 'camera'),
    );
    const next =
      cameras.length < 2
        ? undefined
        : cameras.at(cameras.findIndex(({id}) => id === world.chosenCamera) + 1);
    const leaves = !this.stage.orbiting && !next;
    world.chosenCamera = this.stage.orbiting ? undefined : next?.id;
    this.orbit(leaves);
    this.refresh();
  }

  reframe(): void {
    this.camera.reframe(false);
    this.orbit(true);
    this.refresh();
  }

  /** Shows the frame again, as after a change of overlays. */
  refresh(): void {
    this.stale = true;
    this.redraw();
  }

  redraw(): void {
    this.canvas.setAttribute('aria-busy', 'true');
    this.wanted = true;
    if (this.requested) return;
    this.requested = true;
    const request = (): void => void requestAnimationFrame(() => this.drawAndRest());
    const rest = this.restUntil - performance.now();
    if (rest > 0) setTimeout(request, rest);
    else request();
  }

  /** Slow draws back to back would starve the stream, and each would show an older frame. */
  private drawAndRest(): void {
    const start = performance.now();
    this.draw();
    // The browser finishes a picture after this callback, and that counts too.
    setTimeout(() => {
      const now = performance.now();
      this.restUntil = now + Math.min(REST_SHARE * (now - start - SLOW_DRAW_MS), LONGEST_REST_MS);
      this.requested = false;
      if (this.wanted) this.redraw();
    });
  }

  private draw(): void {
    const {frame, world, camera} = this;
    this.fitCanvas();
    if (frame && this.stale) {
      world.show(frame);
      camera.see(world.boxes, frame.time, world.empty);
      this.onShown(frame, world.problems);
      this.annotations.record(frame);
      this.annotations.draw(frame, world.bounds.min.distanceTo(world.bounds.max));
    }
    this.stale = this.wanted = false;
    const moving = camera.advance();
    this.stage.render();
    this.canvas.dataset.revision = frame?.revision.toString() ?? '';
    this.canvas.dataset.step = frame?.step.toString() ?? '';
    this.canvas.setAttribute('aria-busy', 'false');
    if (moving) this.redraw();
  }

  private fitCanvas(): void {
    const {canvas} = this;
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(side =>
      Math.max(1, Math.round(side * ratio)),
    );
    if (width === canvas.width && height === canvas.height) return;
    this.stage.resize(width, height);
    this.camera.refit();
  }
}
