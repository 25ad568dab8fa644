// Faults and errors in words, over the picture.

import {find, make, setChildren} from './dom';

const BRIEF_MS = 6000;

/** Each has at most one notice. */
type Topic = 'connection' | 'fault' | 'history' | 'drawing' | 'command' | 'opening' | 'viewer';

export class Notices {
  private readonly element = find('notices', HTMLElement);
  private readonly shown = new Map<Topic, HTMLElement>();

  /** A click takes a notice down. */
  constructor() {
    this.element.addEventListener('click', ({target}) => {
      if (
        target instanceof HTMLElement &&
        target !== this.element &&
        getSelection()?.isCollapsed !== false
      )
        target.hidden = true;
    });
  }

  /** An empty text takes the notice down. */
  set(topic: Topic, text: string): void {
    if ((this.shown.get(topic)?.textContent ?? '') === text) return;
    if (text) this.shown.set(topic, make('p', '', text));
    else this.shown.delete(topic);
    setChildren(this.element, [...this.shown.values()]);
  }

  /** For news that is no fault. */
  tell(topic: Topic, text: string): void {
    this.set(topic, text);
    this.shown.get(topic)?.classList.add('news');
  }

  setBriefly(topic: Topic, text: string): void {
    this.set(topic, text);
    const notice = this.shown.get(topic);
    setTimeout(() => {
      if (this.shown.get(topic) === notice) this.set(topic, '');
    }, BRIEF_MS);
  }
}
