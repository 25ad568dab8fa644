// Play, pause, step and speed, and the clock beside them.

import {Activity, type Session} from '../../generated/kinema/v1/session_pb';
import {describeError, type Kinema} from '../service/client';
import {find, setText} from './dom';
import type {Notices} from './notices';
import type {Timeline} from './timeline';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];
/** A held key must not queue up steps that run on after it is let go. */
const MOST_QUEUED = 3;
/** Presses that follow each other within this long may be one that is held. */
const HELD_MS = 700;

function describePace(session: Session | undefined): string {
  if (session?.activity === Activity.STEPPING) return 'Stepping';
  return session?.runningSlow ? `Running slow: ${session.achievedSpeed.toPrecision(1)}×` : '';
}

export class Playback {
  private readonly controls = find('playback', HTMLFieldSetElement);
  private readonly playButton = find('play', HTMLButtonElement);
  private readonly speedMenu = find('speed', HTMLSelectElement);
  private readonly time = find('time', HTMLElement);
  private readonly stepCount = find('step', HTMLElement);
  private readonly pace = find('pace', HTMLElement);
  private session: Session | undefined;
  /** As the last reply or the stream had it; a reply may come first. */
  private playing = false;
  private speed = 1;
  private queue = Promise.resolve();
  private queued = 0;
  private lookedAhead = -Infinity;

  constructor(
    private readonly kinema: Kinema,
    private readonly notices: Notices,
    private readonly timeline: Timeline,
  ) {
    this.showSpeed(1);
    this.speedMenu.addEventListener('change', () => this.setSpeed(Number(this.speedMenu.value)));
  }

  /** Undefined while there is no session to control. */
  show(session: Session | undefined): void {
    const before = this.session;
    const playing = session?.activity === Activity.PLAYING;
    this.session = session;
    // Only changes are taken, since frames sent before a call keep coming for a while after it.
    if (session?.activity !== before?.activity) this.playing = playing;
    if (playing && session.speed !== before?.speed) this.showSpeed(session.speed);
    this.refresh();
  }

  refresh(): void {
    const {session, timeline} = this;
    const playing =
      timeline.past === undefined ? session?.activity === Activity.PLAYING : timeline.isPlaying;
    const step = timeline.past ?? Number(session?.step);
    this.controls.disabled = !session;
    this.playButton.setAttribute('aria-label', playing ? 'Pause' : 'Play');
    setText(this.time, session ? `${(step / session.rate).toFixed(2)} s` : '');
    setText(this.stepCount, session ? `step ${step}` : '');
    setText(this.pace, timeline.past === undefined ? describePace(session) : '');
  }

  /** In the past, it plays for this page alone. */
  togglePlay(): void {
    const {timeline} = this;
    if (timeline.past === undefined) this.call(session => this.setPlaying(session, !this.playing));
    else if (timeline.isPlaying) timeline.pause();
    else timeline.play(() => this.speed);
  }

  /** Plays, and gives what leaves the session as it was. */
  async keepRunning(): Promise<() => void> {
    if (this.playing) return () => undefined;
    this.call(session => this.setPlaying(session, true));
    await this.queue;
    return () => this.call(session => this.setPlaying(session, false));
  }

  /** By one step or that many seconds of them. */
  lookBack(seconds?: number): void {
    this.timeline.moveBy(-this.stepsIn(seconds));
  }

  /** Pauses, then takes one step or that many seconds of them. */
  step(seconds?: number): void {
    // A key that is held must not run on from the past into the session itself.
    const now = performance.now();
    if (this.timeline.past !== undefined || now < this.lookedAhead + HELD_MS) {
      this.lookedAhead = now;
      if (this.timeline.past !== undefined) this.timeline.moveBy(this.stepsIn(seconds));
      return;
    }
    if (this.queued >= MOST_QUEUED) return;
    this.call(async session => {
      if (this.playing) await this.setPlaying(session, false);
      await this.kinema.stepSession({
        session,
        amount: seconds ? {case: 'seconds', value: seconds} : undefined,
      });
    });
  }

  changeSpeed(direction: 1 | -1): void {
    const beyond = SPEEDS.filter(speed => direction * (speed - this.speed) > 0);
    this.setSpeed(beyond.at(direction > 0 ? 0 : -1) ?? this.speed);
  }

  private stepsIn(seconds = 0): number {
    return Math.max(1, seconds * (this.session?.rate ?? 0));
  }

  private setSpeed(speed: number): void {
    this.showSpeed(speed);
    if (this.timeline.past !== undefined) return;
    this.call(async session => {
      if (this.playing) await this.kinema.playSession({session, speed});
    });
  }

  private showSpeed(speed: number): void {
    const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
    this.speed = speed;
    this.speedMenu.replaceChildren(
      ...speeds.map(one => new Option(`${one}×`, String(one), false, one === speed)),
    );
  }

  private async setPlaying(session: string, playing: boolean): Promise<void> {
    if (playing) await this.kinema.playSession({session, speed: this.speed});
    else await this.kinema.pauseSession({session});
    if (this.session?.name === session) this.playing = playing;
  }

  /** Calls go one at a time, or they could overtake each other. */
  private call(send: (session: string) => Promise<void>): void {
    const session = this.session?.name;
    if (session === undefined) return;
    ++this.queued;
    this.queue = this.queue
      .then(() => send(session))
      .catch((error: unknown) => {
        const text = describeError(error);
        if (text !== this.session?.fault) this.notices.setBriefly('command', text);
      })
      .finally(() => --this.queued);
  }
}
