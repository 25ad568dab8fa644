// The mouse in the picture: a click chooses a node, and a drag moves one.

import {Plane, Raycaster, Vector2, Vector3} from 'three';

import {describeError, type Kinema} from '../service/client';
import {type Hold, takeHold} from '../service/holds';
import {type Pick, pick, type Pointer} from '../world/picking';
import type {Notices} from './notices';
import type {Picture} from './picture';

/** A press that moves less than this is a click. */
const CLICK_PIXELS = 4;
const SLACK_PIXELS = 7;
const HOVER_MS = 120;
/** A hold is renewed this often, since it lapses if the page goes away. */
const RENEW_MS = 300;

export interface Owner {
  /** The session, if it may be changed now. */
  editable(): string | undefined;
  choose(id: bigint | undefined): void;
  /** Makes the world run, and gives what undoes that. */
  keepRunning(): Promise<() => void>;
}

interface Drag {
  picked: Pick;
  /** Faces the eye. The mouse moves in it. */
  plane: Plane;
  to: Vector3;
  isOver: boolean;
  wake?: () => void;
}

export class Hand {
  private press?: {at: Vector2; picked?: Pick; grabs: boolean; moved: boolean};
  private drag?: Drag;
  private hovered = 0;

  constructor(
    private readonly kinema: Kinema,
    private readonly picture: Picture,
    private readonly notices: Notices,
    private readonly owner: Owner,
  ) {
    const {canvas} = picture.stage;
    // Before the orbit camera sees it.
    canvas.addEventListener('pointerdown', event => this.onPress(event), {capture: true});
    canvas.addEventListener('pointermove', event => this.onMove(event));
    for (const end of ['pointerup', 'pointercancel'])
      canvas.addEventListener(end, () => this.onRelease());
  }

  private pointerOf({clientX, clientY}: PointerEvent): Pointer {
    const {canvas, lens, window: frame} = this.picture.stage;
    const {left, top, width, height} = canvas.getBoundingClientRect();
    const place = new Vector2(
      (2 * (clientX - left)) / width - 1,
      1 - (2 * (clientY - top)) / height,
    ).divide(frame);
    const caster = new Raycaster();
    caster.setFromCamera(place, lens);
    return {
      ray: caster.ray,
      slack: (2 * SLACK_PIXELS) / (lens.projectionMatrix.elements[5] * height * frame.y),
    };
  }

  private pickAt(event: PointerEvent): Pick | undefined {
    const {frame, world, annotations} = this.picture;
    return (
      frame &&
      pick(frame, world.resources, this.pointerOf(event), node => annotations.hasHandle(node))
    );
  }

  private canGrab(picked: Pick | undefined, {shiftKey}: PointerEvent): boolean {
    return !!picked && !!this.owner.editable() && (picked.isLoose || shiftKey);
  }

  private onPress(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary) return;
    const picked = this.pickAt(event);
    this.press = {
      at: new Vector2(event.clientX, event.clientY),
      picked,
      grabs: this.canGrab(picked, event),
      moved: false,
    };
    if (!this.press.grabs) return;
    event.stopImmediatePropagation();
    this.picture.stage.canvas.setPointerCapture(event.pointerId);
  }

  private onMove(event: PointerEvent): void {
    const {press} = this;
    const {canvas, lens} = this.picture.stage;
    if (!press) {
      if (event.buttons !== 0 || event.timeStamp < this.hovered + HOVER_MS) return;
      this.hovered = event.timeStamp;
      canvas.style.cursor = this.canGrab(this.pickAt(event), event) ? 'grab' : '';
      return;
    }
    press.moved ||= press.at.distanceTo({x: event.clientX, y: event.clientY}) >= CLICK_PIXELS;
    const session = this.owner.editable();
    if (!press.moved || !press.grabs || !press.picked || !session) return;
    const {picked} = press;
    const isNew = !this.drag;
    const plane = new Plane().setFromNormalAndCoplanarPoint(
      lens.getWorldDirection(new Vector3()),
      picked.point,
    );
    const drag = (this.drag ??= {picked, plane, to: picked.point.clone(), isOver: false});
    this.pointerOf(event).ray.intersectPlane(drag.plane, drag.to);
    drag.wake?.();
    if (!isNew) return;
    canvas.style.cursor = 'grabbing';
    this.picture.camera.takeOver();
    this.carry(session, drag).catch((error: unknown) =>
      this.notices.setBriefly('command', describeError(error)),
    );
  }

  private onRelease(): void {
    if (this.press && !this.press.moved) this.owner.choose(this.press.picked?.node.id);
    if (this.drag) this.drag.isOver = true;
    this.drag?.wake?.();
    this.press = this.drag = undefined;
    this.picture.stage.canvas.style.cursor = '';
  }

  private async carry(session: string, drag: Drag): Promise<void> {
    const hold: Hold = await takeHold(this.kinema, session, drag.picked);
    const restore = hold.pulls ? await this.owner.keepRunning() : undefined;
    try {
      for (let last = false; !last;) {
        last = drag.isOver;
        const changed = new Promise<void>(resolve => {
          drag.wake = resolve;
          if (hold.pulls) setTimeout(resolve, RENEW_MS);
        });
        await hold.moveTo(drag.to.clone());
        if (!drag.isOver) await changed;
      }
      await hold.release();
    } finally {
      restore?.();
    }
  }
}
