// Looks at a session's past, which disturbs nobody else.

import type {Frame} from '../../generated/kinema/v1/frame_pb';
import type {Session} from '../../generated/kinema/v1/session_pb';
import {describeError, type Kinema} from '../service/client';
import {Expander} from '../service/compact';
import {find} from './dom';
import type {Notices} from './notices';

/** A browser takes a stream as fast as it comes, so the past is played in pieces this long. */
const PIECE_SECONDS = 1;
const MOST_FRAMES_A_SECOND = 60;

export interface Projector {
  frameOptions(): {precision: number; surfaces: boolean};
  /** A `whole` frame brings all of its resources. */
  onFrame(frame: Frame, whole: boolean, signal: AbortSignal): Promise<void>;
  /** The live stream should stop, or start again. */
  onLeave(): void;
  onReturn(): void;
  onMove(): void;
}

export class Timeline {
  /** The step that is looked at, or undefined for the present. */
  past: number | undefined;
  /** While the past is being played. */
  private playing: AbortController | undefined;
  private visit = new AbortController();
  private reading = false;
  private session: Session | undefined;
  private readonly slider = find('scrub', HTMLInputElement);
  private readonly actions = find('past', HTMLElement);

  constructor(
    private readonly kinema: Kinema,
    private readonly notices: Notices,
    private readonly projector: Projector,
  ) {
    this.slider.addEventListener('input', () => this.goTo(this.slider.valueAsNumber));
  }

  get isPlaying(): boolean {
    return !!this.playing;
  }

  show(session: Session | undefined): void {
    this.session = session;
    const {slider} = this;
    slider.disabled = !session || session.firstStep === session.lastStep;
    // A scale that grew under the mouse would move the step that it points at.
    if (this.past === undefined || !slider.matches(':active')) {
      slider.min = String(session?.firstStep ?? 0);
      slider.max = String(session?.lastStep ?? 0);
    }
    slider.value = String(this.past ?? session?.step ?? 0);
    this.actions.hidden = this.past === undefined;
  }

  goTo(step: number): void {
    const {session} = this;
    if (!session) return;
    this.pause();
    const wanted = Math.max(
      Number(session.firstStep),
      Math.min(Math.round(step), Number(session.lastStep)),
    );
    if (wanted === Number(session.step)) {
      this.goLive();
      return;
    }
    if (this.past === undefined) this.projector.onLeave();
    this.move(wanted);
    this.refresh();
  }

  moveBy(steps: number): void {
    this.goTo((this.past ?? Number(this.session?.step)) + steps);
  }

  /** Reads the step again, as after a change of options. */
  refresh(): void {
    if (!this.reading) this.report(this.readLatest());
  }

  /** Without telling the projector, as when another session is opened. */
  reset(): void {
    this.pause();
    this.visit.abort();
    this.visit = new AbortController();
    this.move(undefined);
  }

  goLive(): void {
    if (this.past === undefined) return;
    this.reset();
    this.projector.onReturn();
  }

  pause(): void {
    this.playing?.abort();
    this.playing = undefined;
    this.projector.onMove();
  }

  play(speed: () => number): void {
    this.playing = new AbortController();
    this.projector.onMove();
    this.report(this.playOn(speed, this.playing.signal));
  }

  private move(step: number | undefined): void {
    this.past = step;
    this.show(this.session);
    this.projector.onMove();
  }

  private async *read(
    from: number,
    to: number,
    every: number,
    signal: AbortSignal,
  ): AsyncGenerator<Frame> {
    const range = {fromStep: BigInt(from), toStep: BigInt(to), stepInterval: BigInt(every)};
    const expander = new Expander();
    const request = {session: this.session?.name, frame: this.projector.frameOptions(), ...range};
    for await (const {frame} of this.kinema.readFrames(request, {signal})) {
      if (!frame) continue;
      expander.expand(frame);
      yield frame;
    }
  }

  /** One at a time, skipping the steps that the mouse has passed meanwhile. */
  private async readLatest(): Promise<void> {
    this.reading = true;
    try {
      for (
        let shown: number | undefined;
        this.past !== undefined && this.past !== shown && !this.playing;
      ) {
        const {signal} = this.visit;
        shown = this.past;
        try {
          for await (const frame of this.read(shown, shown, 1, signal))
            await this.projector.onFrame(frame, true, signal);
        } catch (error) {
          if (!signal.aborted) throw error;
          shown = undefined;
        }
      }
    } finally {
      this.reading = false;
    }
  }

  private async playOn(speed: () => number, signal: AbortSignal): Promise<void> {
    const stopped = (): boolean => signal.aborted;
    try {
      while (
        this.session &&
        this.past !== undefined &&
        this.past < this.session.lastStep &&
        !stopped()
      ) {
        const [from, last] = [this.past, Number(this.session.lastStep)];
        const stepsInASecond = this.session.rate * speed();
        const every = Math.min(Math.ceil(stepsInASecond / MOST_FRAMES_A_SECOND), last - from);
        const to = Math.min(
          last,
          from + Math.max(every, Math.round(PIECE_SECONDS * stepsInASecond)),
        );
        let start: number | undefined;
        for await (const frame of this.read(from, to, every, signal)) {
          const whole = start === undefined;
          start ??= performance.now();
          const due = start + (1000 * (Number(frame.step) - from)) / stepsInASecond;
          await new Promise(resolve => setTimeout(resolve, due - performance.now()));
          if (stopped()) return;
          await this.projector.onFrame(frame, whole, signal);
          if (!stopped()) this.move(Number(frame.step));
        }
      }
      if (!stopped()) this.goLive();
    } catch (error) {
      if (!stopped()) throw error;
    }
  }

  private report(work: Promise<void>): void {
    work.catch((error: unknown) => {
      this.notices.setBriefly('command', describeError(error));
      this.goLive();
    });
  }
}
