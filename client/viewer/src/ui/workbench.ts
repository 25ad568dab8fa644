// What the user looks into and handles in the open session: its nodes, overlays and edits.

import type {Frame} from '../../generated/kinema/v1/frame_pb';
import type {Kinema} from '../service/client';
import {find} from './dom';
import {Hand} from './hand';
import {Inspector} from './inspector';
import {NodeList} from './node_list';
import type {Notices} from './notices';
import {Picture} from './picture';
import {Plots, WORLD} from './plots';

const MOST_PROBLEMS_SHOWN = 3;
const MOST_CONTACTS = 2000;

export interface Situation {
  session(): string | undefined;
  isLive(): boolean;
  mayControl(): boolean;
  /** Makes the world run, and gives what undoes that. */
  keepRunning(): Promise<() => void>;
}

export class Workbench {
  readonly picture: Picture;
  private readonly nodes = new NodeList(id => this.choose(id));
  private readonly plots = new Plots();
  private readonly inspector: Inspector;
  private chosen: bigint | undefined;
  /** The frame whose contacts were last asked for. */
  private asked: Frame | undefined;
  private asking = false;

  constructor(
    private readonly kinema: Kinema,
    private readonly notices: Notices,
    private readonly situation: Situation,
  ) {
    this.inspector = new Inspector(kinema, notices);
    this.picture = new Picture((frame, problems) => this.onShown(frame, problems));
    new Hand(kinema, this.picture, notices, {
      editable: () => (this.isEditable ? situation.session() : undefined),
      choose: id => this.choose(id),
      keepRunning: () => situation.keepRunning(),
    });
    find('close-inspector', HTMLElement).addEventListener('click', () => this.choose(undefined));
  }

  async receive(
    frame: Frame,
    start: 'stream' | 'visit' | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    const before = this.picture.frame;
    await this.picture.receive(frame, start, signal);
    if (signal.aborted) return;
    this.plots.record(frame);
    if (start !== 'stream' || !this.chosen) return;
    // A scene that was loaded again may number its nodes differently.
    const name = before?.nodes.find(({id}) => id === this.chosen)?.name;
    const id = frame.nodes.find(node => node.name === name)?.id;
    if (id !== this.chosen) this.choose(id);
  }

  clear(): void {
    this.choose(undefined);
    this.picture.clear();
    this.plots.clear();
    this.nodes.show({nodes: [], signals: {}});
    this.notices.set('drawing', '');
  }

  /** A node by its id, the scene by 0, or nothing. */
  choose(id: bigint | undefined): void {
    const session = this.situation.session();
    const {frame, annotations} = this.picture;
    this.chosen = this.nodes.chosen = this.plots.chosen = id;
    annotations.chosen = id === WORLD ? undefined : id;
    const node = frame?.nodes.find(one => one.id === id)?.name;
    this.inspector.open(id === undefined || session === undefined ? undefined : {session, node});
    if (frame) this.plots.record(frame);
    this.picture.refresh();
  }

  private get isEditable(): boolean {
    return this.situation.isLive() && this.situation.mayControl();
  }

  private onShown(frame: Frame, problems: readonly string[]): void {
    if (this.chosen && !frame.nodes.some(({id}) => id === this.chosen)) this.choose(undefined);
    this.nodes.show(frame);
    this.plots.draw();
    this.inspector.editable = this.isEditable;
    this.inspector.showProperties(this.situation.isLive());
    this.inspector.refresh();
    this.notices.set('drawing', problems.slice(0, MOST_PROBLEMS_SHOWN).join('. '));
    // A query asks about the present.
    if (!this.situation.isLive()) this.picture.annotations.contacts = [];
    else if (this.picture.annotations.shown.contacts && !this.asking && this.asked !== frame)
      void this.askForContacts(frame);
  }

  private async askForContacts(frame: Frame): Promise<void> {
    this.asked = frame;
    this.asking = true;
    const queries = [{kind: {case: 'contacts', value: {}}, limit: MOST_CONTACTS}] as const;
    // The stream tells of any trouble.
    const reply = await this.kinema
      .querySession({session: this.situation.session(), queries: [...queries]})
      .catch(() => undefined);
    this.asking = false;
    this.picture.annotations.contacts = reply?.results.at(0)?.contacts ?? [];
    this.picture.refresh();
  }
}
