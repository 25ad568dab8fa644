// Faults and errors in words, over the picture.

import {find, make, setChildren} from './dom';

const BRIEF_MS = 6000;

/** Each has at most one notice. */
type Topic = 'connection' | 'fault' | 'history' | 'drawing' | 'command' | 'viewer';

export class Notices {
  private readonly element = find('notices', HTMLElement);
  private readonly shown = new Map<Topic, HTMLElement>();

  /** An empty text takes the notice down. */
  set(topic: Topic, text: string): void {
    if ((this.shown.get(topic)?.textContent ?? '') === text) return;
    if (text) this.shown.set(topic, make('p', '', text));
    else this.shown.delete(topic);
    setChildren(this.element, [...this.shown.values()]);
  }

  setBriefly(topic: Topic, text: string): void {
    this.set(topic, text);
    const notice = this.shown.get(topic);
    setTimeout(() => {
      if (this.shown.get(topic) === notice) this.set(topic, '');
    }, BRIEF_MS);
  }
}
