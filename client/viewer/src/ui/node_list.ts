// A frame's nodes, with their signals.

import type {NodeFrame} from '../../generated/kinema/v1/frame_pb';
import {find, make, setChildren, setText} from './dom';

/** More rows than this would slow playback. Nodes with signals come first. */
const MOST_ROWS = 200;

function formatSignal(value: number): string {
  if (Number.isSafeInteger(value)) return value.toLocaleString('en');
  const size = Math.abs(value);
  if (size < 1e-3 || size >= 1e7) return value.toExponential(3);
  return size < 1000 ? value.toPrecision(4) : Math.round(value).toLocaleString('en');
}

class Row {
  private readonly name = make('span');
  private readonly signals = make('dl');
  readonly item = make('li', '', this.name, this.signals);

  show(node: NodeFrame): void {
    setText(this.name, node.hidden ? `${node.name} (hidden)` : node.name);
    this.name.className = node.hidden ? 'name quiet' : 'name';
    // A protobuf map comes in any order.
    const texts = Object.keys(node.signals)
      .sort()
      .flatMap(name => [name, formatSignal(node.signals[name])]);
    if (this.signals.childElementCount !== texts.length) {
      this.signals.replaceChildren(...texts.map((_, i) => make(i % 2 ? 'dd' : 'dt')));
    }
    for (const [i, text] of texts.entries()) setText(this.signals.children[i], text);
  }
}

export class NodeList {
  private readonly section = find('nodes-section', HTMLElement);
  private readonly list = find('nodes', HTMLElement);
  private readonly more = find('more-nodes', HTMLElement);
  private rows = new Map<bigint, Row>();

  show(nodes: readonly NodeFrame[]): void {
    const measured = (node: NodeFrame): boolean => Object.keys(node.signals).length > 0;
    const listed = [...nodes.filter(measured), ...nodes.filter(node => !measured(node))].slice(
      0,
      MOST_ROWS,
    );
    this.rows = new Map(listed.map(({id}) => [id, this.rows.get(id) ?? new Row()]));
    for (const node of listed) this.rows.get(node.id)?.show(node);
    setChildren(
      this.list,
      [...this.rows.values()].map(row => row.item),
    );
    this.section.hidden = nodes.length === 0;
    this.more.hidden = listed.length === nodes.length;
    setText(this.more, `and ${formatSignal(nodes.length - listed.length)} more`);
  }
}
