// Draws a world on a canvas, with lights and a floor.

import {NeutralToneMapping, Scene, Vector2, Vector4, WebGLRenderer} from 'three';

import type {World} from '../world/world';
import {BACKDROP, ReferenceFloor} from './floor';
import {Lighting} from './lighting';
import {Viewpoint} from './viewpoint';

export class Stage {
  /** The orbit camera's. */
  readonly view = new Viewpoint();
  showGrid = true;
  /** Whether to use the orbit camera even if the scene has one of its own. */
  orbiting = false;
  /** The camera of the last picture, and the share of the canvas's sides that it filled. */
  lens = this.view.camera;
  readonly window = new Vector2(1, 1);
  private readonly shotView = new Viewpoint(false);
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly lighting: Lighting;
  private readonly floor = new ReferenceFloor();

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly world: World,
    shadowPixels: number,
  ) {
    // three.js would ask for an alpha channel, and the page would show through soft edges.
    const context = canvas.getContext('webgl2', {alpha: false, antialias: true});
    if (!context) throw new Error('This browser offers no WebGL 2, which the viewer needs');
    this.renderer = new WebGLRenderer({canvas, context});
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
    this.lighting = new Lighting(shadowPixels);
    this.scene.background = BACKDROP;
    this.scene.add(this.lighting, this.floor, world.root);
  }

  /** In device pixels. */
  resize(width: number, height: number): void {
    this.renderer.setSize(width, height, false);
    this.view.camera.aspect = width / height;
  }

  render(): void {
    const {world} = this;
    const shot = this.orbiting ? undefined : world.shot;
    const view = shot ? this.shotView : this.view;
    const whole = this.view.camera.aspect;
    const aspect = shot && shot.lens.aspect > 0 ? shot.lens.aspect : whole;
    if (shot) view.lookThrough(shot, aspect, world.bounds);
    else view.clipTo(world.bounds);
    this.letterbox(aspect / whole);
    this.lighting.aim(world.lights, world.bounds, view.camera);
    this.floor.visible = this.showGrid && !world.hasGround;
    this.floor.fit(view);
    this.lens = view.camera;
    world.beforeRender(view, this.renderer);
    this.renderer.render(this.scene, view.camera);
  }

  /** Confines drawing to a picture whose aspect is `ratio` times the canvas's, between black bars. */
  private letterbox(ratio: number): void {
    const {renderer, canvas} = this;
    const bar = (side: number, share: number): number =>
      Math.min(Math.round((side * Math.max(0, 1 - share)) / 2), Math.floor((side - 1) / 2));
    const [x, y] = [bar(canvas.width, ratio), bar(canvas.height, 1 / ratio)];
    const picture = new Vector4(x, y, canvas.width - 2 * x, canvas.height - 2 * y);
    this.window.set(picture.z / canvas.width, picture.w / canvas.height);
    renderer.setScissorTest(false);
    renderer.setViewport(picture);
    if (x === 0 && y === 0) return;
    renderer.setClearColor(0x000000);
    renderer.clear();
    renderer.setScissor(picture);
    renderer.setScissorTest(true);
  }
}
