// A frame's nodes as a tree, with their signals, under those of the whole world.

import type {Frame, NodeFrame} from '../../generated/kinema/v1/frame_pb';
import {find, make, setChildren, setText} from './dom';

/** More rows than this would slow playback. Nodes with signals come first. */
const MOST_ROWS = 200;
/** With more nodes than this, signals would hide the tree. The inspector has them. */
const MOST_WITH_SIGNALS = 12;
const DEEPEST_INDENT = 8;

export function formatSignal(value: number): string {
  if (Number.isSafeInteger(value)) return value.toLocaleString('en');
  const size = Math.abs(value);
  if (size < 1e-3 || size >= 1e7) return value.toExponential(3);
  return size < 1000 ? value.toPrecision(4) : Math.round(value).toLocaleString('en');
}

/** A row has no room for these sums of a body. The world's row has them. */
const BODY_SUMS = /^(mass|potential_energy|(angular_)?momentum_[xyz])$/;

type Signals = Readonly<Record<string, number>>;
type Listed = Pick<Frame, 'nodes' | 'signals'>;

function briefSignals({signals, velocity}: NodeFrame): Signals {
  if (velocity.length === 0) return signals;
  const kept = Object.entries(signals).filter(([name]) => !BODY_SUMS.test(name));
  return {...Object.fromEntries(kept), speed: Math.hypot(...velocity)};
}

class Row {
  readonly name = make('button', 'name');
  readonly fold = make('button', 'fold');
  private readonly signals = make('dl');
  readonly item = make('li', '', this.fold, this.name, this.signals);

  constructor(onChoose: () => void, onFold: () => void) {
    this.name.addEventListener('click', event => {
      // Space should go on playing and pausing.
      if (event.detail > 0) this.name.blur();
      onChoose();
    });
    this.fold.addEventListener('click', onFold);
    this.fold.hidden = true;
  }

  show(title: string, quiet: boolean, signals: Signals): void {
    setText(this.name, title);
    this.name.classList.toggle('quiet', quiet);
    // A protobuf map comes in any order.
    const texts = Object.keys(signals)
      .sort()
      .flatMap(name => [name, formatSignal(signals[name])]);
    if (this.signals.childElementCount !== texts.length) {
      this.signals.replaceChildren(...texts.map((_, i) => make(i % 2 ? 'dd' : 'dt')));
    }
    for (const [i, text] of texts.entries()) setText(this.signals.children[i], text);
  }
}

export class NodeList {
  chosen: bigint | undefined;
  private readonly section = find('nodes-section', HTMLElement);
  private readonly list = find('nodes', HTMLElement);
  private readonly more = find('more-nodes', HTMLElement);
  private readonly filter = find('filter', HTMLInputElement);
  private readonly world: Row;
  private readonly folded = new Set<bigint>();
  private rows = new Map<bigint, Row>();
  private frame: Listed = {nodes: [], signals: {}};

  /** The whole world's id is 0. */
  constructor(private readonly onChoose: (id: bigint) => void) {
    this.world = this.makeRow(0n);
    this.filter.addEventListener('input', () => this.show());
  }

  show(frame = this.frame): void {
    const {nodes, signals} = (this.frame = frame);
    const all = this.arrange(nodes);
    const listed = all.slice(0, MOST_ROWS);
    const isBrief = nodes.length > MOST_WITH_SIGNALS;
    const before = this.rows;
    this.rows = new Map();
    for (const {node, depth, hasChildren} of listed) {
      const row = before.get(node.id) ?? this.makeRow(node.id);
      this.rows.set(node.id, row);
      row.show(
        node.hidden ? `${node.name} (hidden)` : node.name,
        node.hidden,
        isBrief ? {} : briefSignals(node),
      );
      row.item.style.marginLeft = `${0.75 * Math.min(depth, DEEPEST_INDENT)}rem`;
      row.item.classList.toggle('chosen', node.id === this.chosen);
      row.fold.hidden = !hasChildren;
      row.fold.ariaLabel = `What ${node.name} carries`;
      row.fold.ariaExpanded = String(!this.folded.has(node.id));
    }
    this.world.show('In all', true, signals);
    const first = Object.keys(signals).length > 0 && !isBrief ? [this.world] : [];
    setChildren(
      this.list,
      [...first, ...this.rows.values()].map(row => row.item),
    );
    this.section.hidden = nodes.length === 0;
    this.filter.hidden = !isBrief && !this.filter.value;
    this.more.hidden = listed.length === all.length;
    setText(this.more, `and ${formatSignal(all.length - listed.length)} more`);
  }

  /** Each after its parent, or only those that the filter finds. */
  private arrange(
    nodes: readonly NodeFrame[],
  ): {node: NodeFrame; depth: number; hasChildren: boolean}[] {
    const wanted = this.filter.value.trim().toLowerCase();
    if (wanted)
      return nodes
        .filter(({name}) => name.toLowerCase().includes(wanted))
        .map(node => ({node, depth: 0, hasChildren: false}));
    const measured = (node: NodeFrame): boolean => Object.keys(node.signals).length > 0;
    const children = new Map<bigint, NodeFrame[]>(
      [0n, ...nodes.map(({id}) => id)].map(id => [id, []]),
    );
    for (const node of [
      ...nodes.filter(measured),
      ...nodes.filter(node => !measured(node)),
    ].reverse()) {
      (children.get(node.parent) ?? children.get(0n))?.push(node);
    }
    const arranged = [];
    const waiting = (children.get(0n) ?? []).map(node => ({node, depth: 0}));
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const carried = children.get(next.node.id) ?? [];
      arranged.push({...next, hasChildren: carried.length > 0});
      if (!this.folded.has(next.node.id))
        for (const node of carried) waiting.push({node, depth: next.depth + 1});
    }
    return arranged;
  }

  private makeRow(id: bigint): Row {
    const fold = (): void => {
      if (!this.folded.delete(id)) this.folded.add(id);
      this.show();
    };
    return new Row(() => this.onChoose(id), fold);
  }
}
