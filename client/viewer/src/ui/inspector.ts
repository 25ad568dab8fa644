// The properties of the chosen node, or of the scene, which can be changed while it runs.

import type {Property} from '../../generated/kinema/v1/service_pb';
import {quoteName} from '../service/address';
import {describeError, type Kinema} from '../service/client';
import {find, setChildren, setText} from './dom';
import type {Notices} from './notices';
import {PropertyRow} from './property_row';

const REFRESH_MS = 200;
const MOST_ROWS = 150;

interface Subject {
  session: string;
  /** Undefined for the scene. */
  node: string | undefined;
}

export class Inspector {
  editable = true;
  private readonly panel = find('inspector', HTMLElement);
  private readonly list = find('properties', HTMLElement);
  private subject: Subject | undefined;
  private rows = new Map<string, PropertyRow>();
  private stale = false;
  private reading = false;

  constructor(
    private readonly kinema: Kinema,
    private readonly notices: Notices,
  ) {}

  open(subject: Subject | undefined): void {
    this.subject = subject;
    this.panel.hidden = !subject;
    setText(find('inspected', HTMLElement), subject?.node ?? 'The scene');
    this.rows.clear();
    this.list.replaceChildren();
    this.refresh();
  }

  /** They are those of the present, and would mislead beside the past. */
  showProperties(shown: boolean): void {
    this.list.hidden = !shown;
    find('not-live', HTMLElement).hidden = shown;
  }

  /** For when the session has changed. */
  refresh(): void {
    this.stale = true;
    if (!this.reading) void this.readWhileStale();
  }

  private async readWhileStale(): Promise<void> {
    this.reading = true;
    while (this.stale && this.subject) {
      const {subject} = this;
      this.stale = false;
      // The stream tells of a lost server, and the next frame of a node that has gone.
      const properties = await this.read(subject).catch(() => undefined);
      if (properties && subject === this.subject) this.show(subject, properties);
      await new Promise(resolve => setTimeout(resolve, REFRESH_MS));
    }
    this.reading = false;
  }

  private async read({session, node}: Subject): Promise<Property[]> {
    const addresses = node === undefined ? [...this.rows.keys()] : [quoteName(node)];
    const {properties} = await this.kinema.getSession({
      session,
      properties: addresses,
      allProperties: addresses.length === 0,
    });
    return node === undefined ? properties.filter(({target}) => !target.includes('.')) : properties;
  }

  private show({session, node}: Subject, properties: readonly Property[]): void {
    const before = this.rows;
    this.rows = new Map();
    for (const property of properties.slice(0, MOST_ROWS)) {
      const {target} = property;
      const label =
        node === undefined ? target : target.replace(/^("(\\.|[^"])*"|[^./[]*)[./]?/, '');
      const row =
        before.get(target) ??
        new PropertyRow(property, label, value => this.edit(session, target, value));
      row.show(property, this.editable);
      this.rows.set(target, row);
    }
    setChildren(
      this.list,
      [...this.rows.values()].map(row => row.item),
    );
  }

  private edit(session: string, target: string, value?: number[]): void {
    const kind = value
      ? ({case: 'set', value: {target, value}} as const)
      : ({case: 'reset', value: {target}} as const);
    this.kinema
      .editSession({session, edits: [{kind}]})
      .catch((error: unknown) => this.notices.setBriefly('command', describeError(error)))
      .finally(() => this.refresh());
  }
}
