// Ties the page to the server: which session is open, and what is known of it.

import {Access} from '../../generated/kinema/v1/service_pb';
import type {Session} from '../../generated/kinema/v1/session_pb';
import type {Liquids} from '../drawables/view';
import {connect, describeError, listAllSessions} from '../service/client';
import {currentToken, takeToken} from '../service/token';
import {type Link, watch, type Watcher} from '../service/watch';
import {find, setText} from './dom';
import type {Notices} from './notices';
import {Opener} from './opener';
import {Playback} from './playback';
import {sessionLink, SessionList} from './session_list';
import {share} from './sharing';
import {Timeline} from './timeline';
import {Workbench} from './workbench';

const LIST_INTERVAL_MS = 1000;
/** A session that goes keeps its picture this long, since `kinema view` may be replacing it. */
const REPLACEMENT_MS = 1000;
/** In metres, across a network. On this machine, plain floats cost less than decoding. */
const REMOTE_PRECISION = 0.0001;
const THIS_MACHINE = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export class App {
  readonly workbench: Workbench;
  readonly playback: Playback;
  readonly timeline: Timeline;
  readonly opener: Opener;
  private readonly kinema = connect(location.href, currentToken);
  private readonly sessions: SessionList;
  private readonly menu = find('menu', HTMLButtonElement);
  private readonly description = find('description', HTMLElement);
  private name: string | undefined;
  /** The last session that this page started. */
  private started: string | undefined;
  private mayControl = true;
  /** When the open session was created, which tells it from a later one of its name. */
  private birth: Session['createTime'];
  private missingSince: number | undefined;
  private watching: AbortController | undefined;

  constructor(private readonly notices: Notices) {
    const {kinema} = this;
    this.timeline = new Timeline(kinema, notices, {
      frameOptions: () => this.frameOptions(),
      onFrame: (frame, whole, signal) =>
        this.workbench.receive(frame, whole ? 'visit' : undefined, signal),
      onLeave: () => this.watching?.abort(),
      onReturn: () => this.watchIfVisible(),
      onMove: () => this.playback.refresh(),
    });
    this.playback = new Playback(kinema, notices, this.timeline);
    this.workbench = new Workbench(kinema, notices, {
      session: () => this.name,
      isLive: () => this.timeline.past === undefined,
      mayControl: () => this.mayControl,
      keepRunning: () => this.playback.keepRunning(),
    });
    this.opener = new Opener(kinema, notices, ({name}) => {
      // Browsing the gallery would otherwise leave every example running.
      if (this.started) kinema.pauseSession({session: this.started}).catch(() => undefined);
      this.open((this.started = name));
    });
    this.sessions = new SessionList(name => this.open(name));
    this.menu.addEventListener(
      'click',
      () => (this.menu.ariaExpanded = String(this.menu.ariaExpanded !== 'true')),
    );
    addEventListener('popstate', () => this.openAddress());
    document.addEventListener('visibilitychange', () => this.watchIfVisible());
  }

  async run(): Promise<never> {
    this.openAddress();
    for (;;) {
      if (!document.hidden) await this.refreshSessions();
      await new Promise(resolve => setTimeout(resolve, LIST_INTERVAL_MS));
    }
  }

  /** The page's query, with the present view. */
  linkToView(): string {
    const {picture} = this.workbench;
    const address = new URLSearchParams(location.search);
    if (picture.showsShot) for (const name of ['eye', 'target']) address.delete(name);
    else picture.camera.writeTo(address);
    return `?${address.toString().replaceAll('%2C', ',')}`;
  }

  share(): void {
    this.act(session => share(this.kinema, session, this.linkToView()));
  }

  /** At the step that is looked at. */
  fork(): void {
    const {past} = this.timeline;
    this.act(async session => {
      const reply = await this.kinema.forkSession({
        session,
        step: past === undefined ? undefined : BigInt(past),
      });
      if (reply.session) this.open(reply.session.name, true);
    });
  }

  /** Takes the session, for everyone, to the step that is looked at. */
  rewind(): void {
    const {past} = this.timeline;
    if (past === undefined) return;
    this.act(async session => {
      await this.kinema.pauseSession({session});
      await this.kinema.seekSession({session, step: BigInt(past)});
      this.timeline.goLive();
    });
  }

  end(): void {
    this.act(async session => {
      if (!confirm(`End the session “${session}” and delete its history?`)) return;
      await this.kinema.deleteSession({session});
      history.replaceState(null, '', location.pathname);
      this.openAddress();
    });
  }

  showLiquidsAs(liquids: Liquids): void {
    this.workbench.picture.world.overlays.liquids = liquids;
    this.timeline.refresh();
    this.watchIfVisible();
  }

  private act(work: (session: string) => Promise<void>): void {
    if (this.name === undefined) return;
    work(this.name).catch((error: unknown) =>
      this.notices.setBriefly('command', describeError(error)),
    );
  }

  private open(name: string, keepsView = false): void {
    this.menu.ariaExpanded = 'false';
    if (name === this.name) return;
    const address = new URLSearchParams(keepsView ? this.linkToView() : '');
    address.set('session', name);
    history.pushState(null, '', `?${address.toString()}`);
    this.openAddress();
  }

  private openAddress(): void {
    takeToken();
    const address = new URLSearchParams(location.search);
    this.name = address.get('session') ?? undefined;
    document.title = this.name ? `${this.name} · Kinema` : 'Kinema';
    setText(find('name', HTMLElement), this.name ?? '');
    this.sessions.markCurrent(this.name);
    this.forgetSession();
    this.welcome('');
    this.workbench.picture.resetView();
    this.workbench.picture.camera.readFrom(address);
    this.watchIfVisible();
  }

  private forgetSession(): void {
    this.notices.set('opening', '');
    this.timeline.reset();
    this.workbench.clear();
    this.showSession(undefined);
  }

  private frameOptions(): {precision: number; surfaces: boolean} {
    const usual = THIS_MACHINE.test(location.hostname) ? 0 : REMOTE_PRECISION;
    const precision = Number(new URLSearchParams(location.search).get('precision') ?? usual);
    return {precision, surfaces: this.workbench.picture.world.overlays.liquids === 'mesh'};
  }

  /** A browser allows six streams to a host, among all its tabs. */
  private watchIfVisible(): void {
    this.watching?.abort();
    if (document.hidden) this.timeline.pause();
    if (!this.name || document.hidden || this.timeline.past !== undefined) return;
    const watcher: Watcher = {
      frame: this.frameOptions(),
      maxRate: Number(new URLSearchParams(location.search).get('rate')),
      onLink: link => this.showLink(link),
      onSession: session => this.showSession(session),
      onFrame: (frame, first, signal) =>
        this.workbench.receive(frame, first ? 'stream' : undefined, signal),
    };
    this.watching = new AbortController();
    void watch(this.kinema, this.name, watcher, this.watching.signal);
  }

  private async refreshSessions(): Promise<void> {
    try {
      const sessions = await listAllSessions(this.kinema);
      this.sessions.show(sessions);
      if (this.timeline.past !== undefined) {
        // There is no stream meanwhile to say how far the session has come.
        const open = sessions.find(({name}) => name === this.name);
        const {seconds, nanos} = open?.createTime ?? {};
        const isSame = seconds === this.birth?.seconds && nanos === this.birth?.nanos;
        if (open && isSame && this.timeline.past <= open.lastStep) this.showSession(open);
        else this.timeline.goLive();
      }
      if (this.name) return;
      this.notices.set('connection', '');
      if (sessions.length === 0) {
        this.welcome('No sessions yet');
      } else {
        history.replaceState(null, '', sessionLink(sessions[0].name));
        this.openAddress();
      }
    } catch (error) {
      // With a session open, its stream tells of the trouble.
      if (!this.name) this.showLink({state: 'lost', reason: describeError(error)});
    }
  }

  private showLink(link: Link): void {
    this.notices.set('connection', link.state === 'lost' ? `${link.reason}. Trying again…` : '');
    if (link.state === 'live') {
      this.welcome('');
      this.act(() => this.learnAccess());
    } else {
      this.playback.show(undefined);
      this.timeline.show(undefined);
    }
    if (link.state !== 'missing') {
      this.missingSince = undefined;
      return;
    }
    this.missingSince ??= performance.now();
    const mayReturn = performance.now() - this.missingSince < REPLACEMENT_MS;
    if (mayReturn && this.workbench.picture.frame) return;
    this.forgetSession();
    this.welcome(`There is no session named “${this.name ?? ''}”`);
  }

  private async learnAccess(): Promise<void> {
    const server = await this.kinema.getServer({}).catch(() => undefined);
    if (!server) return;
    this.mayControl = server.access === Access.CONTROL;
    document.body.classList.toggle('view-only', !this.mayControl);
  }

  private showSession(session: Session | undefined): void {
    this.playback.show(session);
    this.timeline.show(session);
    if (session) this.sessions.refresh(session);
    this.birth = session?.createTime;
    setText(this.description, session?.description ?? '');
    this.description.title = session?.description ?? '';
    this.notices.set('history', session?.warning ? `Warning: ${session.warning}` : '');
    this.notices.set('fault', session?.fault ? `The world has stopped: ${session.fault}` : '');
  }

  /** An empty heading hides the welcome. */
  private welcome(heading: string): void {
    find('welcome', HTMLElement).hidden = !heading;
    setText(find('welcome-heading', HTMLElement), heading);
  }
}
