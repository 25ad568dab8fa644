// The server's sessions, as links.

import {Activity, type Session} from '../../generated/kinema/v1/session_pb';
import {find, make, setChildren, setText} from './dom';

function describe({fault, activity, time}: Session): string {
  if (fault) return 'failed';
  if (activity === Activity.PLAYING) return 'playing';
  return activity === Activity.STEPPING ? 'stepping' : `${time.toFixed(2)} s`;
}

export function sessionLink(name: string): string {
  return `?${new URLSearchParams({session: name}).toString()}`;
}

interface Row {
  item: HTMLElement;
  link: HTMLAnchorElement;
  state: HTMLElement;
}

export class SessionList {
  private readonly list = find('sessions', HTMLElement);
  private readonly none = find('no-sessions', HTMLElement);
  private rows = new Map<string, Row>();
  private current: string | undefined;

  constructor(private readonly onChoose: (name: string) => void) {}

  show(sessions: readonly Session[]): void {
    this.rows = new Map(
      sessions.map(({name}) => [name, this.rows.get(name) ?? this.makeRow(name)]),
    );
    setChildren(
      this.list,
      [...this.rows.values()].map(row => row.item),
    );
    this.none.hidden = sessions.length > 0;
    for (const session of sessions) this.refresh(session);
    this.markCurrent(this.current);
  }

  refresh(session: Session): void {
    const row = this.rows.get(session.name);
    if (!row) return;
    row.state.className = session.fault ? 'failed' : 'quiet';
    setText(row.state, describe(session));
  }

  markCurrent(current: string | undefined): void {
    this.current = current;
    for (const [name, {link}] of this.rows) {
      if (name === current) link.setAttribute('aria-current', 'page');
      else link.removeAttribute('aria-current');
    }
  }

  private makeRow(name: string): Row {
    const state = make('span');
    const link = make('a', '', make('span', 'name', name), ' ', state);
    link.href = sessionLink(name);
    link.title = name;
    link.addEventListener('click', event => {
      // With a modifier, the browser opens a new tab or window.
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.onChoose(name);
    });
    return {item: make('li', '', link), link, state};
  }
}
