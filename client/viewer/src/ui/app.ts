// Ties the page to the server: which session is open, and what is known of it.

import type {Session} from '../../generated/kinema/v1/session_pb';
import {connect, describeError, listAllSessions} from '../service/client';
import {currentToken, takeToken} from '../service/token';
import {type Link, watch, type Watcher} from '../service/watch';
import {find, setText} from './dom';
import {NodeList} from './node_list';
import type {Notices} from './notices';
import {Picture} from './picture';
import {Playback} from './playback';
import {sessionLink, SessionList} from './session_list';

const LIST_INTERVAL_MS = 1000;
const MOST_PROBLEMS_SHOWN = 3;
/** In metres, across a network. On this machine, plain floats cost less than decoding. */
const REMOTE_PRECISION = 0.0001;
const THIS_MACHINE = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export class App {
  readonly picture: Picture;
  readonly playback: Playback;
  private readonly kinema = connect(location.href, currentToken);
  private readonly sessions: SessionList;
  private readonly nodes = new NodeList();
  private readonly menu = find('menu', HTMLButtonElement);
  private readonly description = find('description', HTMLElement);
  private name: string | undefined;
  private watching: AbortController | undefined;

  constructor(private readonly notices: Notices) {
    this.playback = new Playback(this.kinema, notices);
    this.picture = new Picture((frame, problems) => {
      this.nodes.show(frame);
      notices.set('drawing', problems.slice(0, MOST_PROBLEMS_SHOWN).join('. '));
    });
    this.sessions = new SessionList(name => {
      this.menu.setAttribute('aria-expanded', 'false');
      if (name === this.name) return;
      history.pushState(null, '', sessionLink(name));
      this.openAddress();
    });
    this.menu.addEventListener('click', () =>
      this.menu.setAttribute(
        'aria-expanded',
        String(this.menu.getAttribute('aria-expanded') !== 'true'),
      ),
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

  private openAddress(): void {
    takeToken();
    const address = new URLSearchParams(location.search);
    this.name = address.get('session') ?? undefined;
    document.title = this.name ? `${this.name} · Kinema` : 'Kinema';
    setText(find('name', HTMLElement), this.name ?? '');
    this.sessions.markCurrent(this.name);
    this.forgetSession();
    this.welcome('');
    this.picture.camera.readFrom(address);
    this.watchIfVisible();
  }

  private forgetSession(): void {
    this.picture.clear();
    this.nodes.show({nodes: [], signals: {}});
    this.showSession(undefined);
    this.notices.set('drawing', '');
  }

  /** A browser allows six streams to a host, among all its tabs. */
  private watchIfVisible(): void {
    this.watching?.abort();
    if (!this.name || document.hidden) return;
    const address = new URLSearchParams(location.search);
    const usual = THIS_MACHINE.test(location.hostname) ? 0 : REMOTE_PRECISION;
    const watcher: Watcher = {
      precision: Number(address.get('precision') ?? usual),
      maxRate: Number(address.get('rate')),
      onLink: link => this.showLink(link),
      onSession: session => this.showSession(session),
      onFrame: (frame, first, signal) => this.picture.receive(frame, first, signal),
    };
    this.watching = new AbortController();
    void watch(this.kinema, this.name, watcher, this.watching.signal);
  }

  private async refreshSessions(): Promise<void> {
    try {
      const sessions = await listAllSessions(this.kinema);
      this.sessions.show(sessions);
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
    if (link.state === 'live') this.welcome('');
    else this.playback.show(undefined);
    if (link.state === 'missing') {
      this.forgetSession();
      this.picture.camera.readFrom(new URLSearchParams(location.search));
      this.welcome(`There is no session named “${this.name ?? ''}”`);
    }
  }

  private showSession(session: Session | undefined): void {
    this.playback.show(session);
    if (session) this.sessions.refresh(session);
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
