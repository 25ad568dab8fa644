// The orbit camera. It frames the scene by itself until the user pans or zooms.

import {type Box3, Vector3} from 'three';
import {OrbitControls} from 'three/examples/jsm/controls/OrbitControls.js';

import type {Pose, Viewpoint} from '../render/viewpoint';
import {Framing} from './framing';

/** The time constant of each of two lags in series, which start and stop a move gently. */
const EASE_SECONDS = 0.15;
const KEY_TURN_RADIANS = Math.PI / 24;
const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** How far apart two poses are, as a share of the viewing distance. */
function gap(a: Pose, b: Pose): number {
  return (a.target.distanceTo(b.target) + Math.abs(a.distance - b.distance)) / b.distance;
}

function approach(from: Pose, to: Pose, share: number): Pose {
  return {
    target: from.target.clone().lerp(to.target, share),
    distance: from.distance + share * (to.distance - from.distance),
  };
}

export class Camera {
  private readonly controls: OrbitControls;
  private readonly framing: Framing;
  private automatic = true;
  /** Whether the next move is a cut. */
  private cut = true;
  private move?: {goal: Pose; lead: Pose; clock: number};
  /** Where the camera was last put, to tell a turn from a pan or a zoom. */
  private placed: Pose;

  /** `onSteer` is called whenever the user, or an address, chooses the view. */
  constructor(
    private readonly view: Viewpoint,
    canvas: HTMLCanvasElement,
    private readonly onSteer: () => void,
  ) {
    this.framing = new Framing(view);
    this.placed = this.pose();
    this.controls = new OrbitControls(view.camera, canvas);
    this.controls.target = view.target;
    this.controls.addEventListener('change', () => {
      if (gap(this.pose(), this.placed) > 1e-4) this.takeOver();
      onSteer();
    });
    canvas.addEventListener('keydown', event => {
      const turn = ARROWS[event.key];
      if (!turn || event.altKey) return;
      event.preventDefault();
      this.controls.rotateLeft(KEY_TURN_RADIANS * turn[0]);
      this.controls.rotateUp(KEY_TURN_RADIANS * turn[1]);
    });
  }

  /** Frames whatever is seen next, and follows it. */
  reframe(cut: boolean): void {
    this.automatic = true;
    this.cut = cut;
    this.framing.forget();
  }

  /** `guess` says that nothing is drawn yet, so the boxes are not worth remembering. */
  see(boxes: readonly Box3[], time: number, guess: boolean): void {
    if (!this.automatic || (guess && this.framing.pose)) return;
    if (this.framing.see(boxes, time)) this.refit();
  }

  /** For when the picture's shape or the direction of view has changed. */
  refit(): void {
    const goal = this.automatic && this.framing.choose();
    if (!goal) return;
    if (this.cut || matchMedia('(prefers-reduced-motion: reduce)').matches) this.finish(goal);
    else this.move = {lead: this.pose(), clock: performance.now(), ...this.move, goal};
    this.cut = false;
  }

  /** Carries a move on to the present, and says whether there is more of it. */
  advance(): boolean {
    const {move} = this;
    if (!move) return false;
    const now = performance.now();
    const share = 1 - Math.exp((move.clock - now) / (1000 * EASE_SECONDS));
    move.clock = now;
    move.lead = approach(move.lead, move.goal, share);
    const pose = approach(this.pose(), move.lead, share);
    if (gap(pose, move.goal) < 1e-3) this.finish(move.goal);
    else this.place(pose);
    return !!this.move;
  }

  turnTo(azimuthDegrees: number, elevationDegrees: number): void {
    this.view.turnTo(azimuthDegrees, elevationDegrees);
    this.cut = this.automatic;
    this.refit();
    this.onSteer();
  }

  zoom(factor: number): void {
    this.takeOver();
    this.place({target: this.view.target, distance: this.view.distance / factor});
    this.onSteer();
  }

  /** Takes `eye` and `target`, if the address has both and they make sense. */
  readFrom(address: URLSearchParams): void {
    const [eye, target] = ['eye', 'target'].map(name =>
      new Vector3().fromArray((address.get(name) ?? '').split(',').map(parseFloat)),
    );
    const distance = eye.distanceTo(target);
    if (!Number.isFinite(distance) || distance === 0) return;
    this.takeOver();
    this.view.target.copy(target);
    this.view.camera.position.copy(eye);
    this.view.camera.lookAt(target);
    this.onSteer();
  }

  writeTo(address: URLSearchParams): void {
    const write = (point: Vector3): string =>
      [...point].map(value => Number(value.toPrecision(6))).join();
    address.set('eye', write(this.view.camera.position));
    address.set('target', write(this.view.target));
  }

  /** Stops it from following the scene. */
  takeOver(): void {
    this.automatic = false;
    this.move = undefined;
  }

  private pose(): Pose {
    return {target: this.view.target.clone(), distance: this.view.distance};
  }

  private place(pose: Pose): void {
    this.view.moveTo(pose);
    this.placed = this.pose();
  }

  private finish(goal: Pose): void {
    this.place(goal);
    this.move = undefined;
  }
}
