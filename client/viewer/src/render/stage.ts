// Draws a world on a canvas, with lights and a floor.

import {NeutralToneMapping, Scene, WebGLRenderer} from 'three';

import type {World} from '../world/world';
import {BACKDROP, ReferenceFloor} from './floor';
import {Lighting} from './lighting';
import {Viewpoint} from './viewpoint';

export class Stage {
  readonly view = new Viewpoint();
  showGrid = true;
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
    const {view, world} = this;
    view.clipTo(world.bounds);
    this.lighting.aim(world.bounds, view.camera);
    this.floor.visible = this.showGrid && !world.hasGround;
    this.floor.fit(view);
    world.beforeRender(view);
    this.renderer.render(this.scene, view.camera);
  }
}
