// Signals against time, from the frames that have come.

import type {Frame, NodeFrame} from '../../generated/kinema/v1/frame_pb';
import {find, make, setChildren, setText} from './dom';
import {formatSignal} from './node_list';

const MOST_SAMPLES = 600;
/** The history of this many nodes is kept besides the chosen one's. */
const MOST_NODES = 100;
/** The id under which the whole world's signals go. */
export const WORLD = 0n;
const SVG = 'http://www.w3.org/2000/svg';

type Signals = Readonly<Record<string, number>>;
type Readings = Pick<NodeFrame, 'signals'> & Partial<Pick<NodeFrame, 'position' | 'velocity'>>;

function signalsOf({signals, position, velocity}: Readings): Signals {
  return {
    ...signals,
    ...(position && {height: position[1]}),
    ...(velocity?.length && {speed: Math.hypot(...velocity)}),
  };
}

class Plot {
  private readonly value = make('span');
  private readonly range = make('span', 'quiet range');
  private readonly line = document.createElementNS(SVG, 'polyline');
  readonly item: HTMLElement;

  constructor(name: string) {
    const chart = document.createElementNS(SVG, 'svg');
    chart.setAttribute('viewBox', '0 -0.05 1 1.1');
    chart.setAttribute('preserveAspectRatio', 'none');
    chart.append(this.line);
    this.item = make('li', '', make('span', 'name', name), this.value, chart, this.range);
    this.item.dataset.signal = name;
  }

  /** Pairs of a time and a value, of which there is at least one. */
  show(points: readonly (readonly [number, number])[]): void {
    const values = points.map(([, value]) => value);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const [[start], [end, now]] = [points[0], points[points.length - 1]];
    const share = (value: number, low: number, high: number): string =>
      (high > low ? (value - low) / (high - low) : 0.5).toFixed(4);
    this.line.setAttribute(
      'points',
      points
        .map(([time, value]) => `${share(time, start, end)},${share(-value, -most, -least)}`)
        .join(' '),
    );
    this.item.classList.toggle('flat', least === most);
    setText(this.value, formatSignal(now));
    setText(
      this.range,
      `${formatSignal(least)} to ${formatSignal(most)} in ${(end - start).toFixed(1)} s`,
    );
  }
}

export class Plots {
  chosen: bigint | undefined;
  private readonly list = find('plots', HTMLElement);
  private samples: {time: number; nodes: Map<bigint, Readings>}[] = [];
  private plots = new Map<string, Plot>();

  /** Every frame comes here, drawn or not. What came after it is forgotten. */
  record({time, nodes, signals}: Frame): void {
    const kept = nodes.filter(({id}, i) => i < MOST_NODES || id === this.chosen);
    const readings = new Map<bigint, Readings>(
      kept.map(({id, signals, position, velocity}) => [id, {signals, position, velocity}]),
    );
    this.samples = this.samples.filter(sample => sample.time < time).slice(-MOST_SAMPLES);
    this.samples.push({time, nodes: readings.set(WORLD, {signals})});
  }

  clear(): void {
    this.samples = [];
  }

  draw(): void {
    const {chosen} = this;
    if (chosen === undefined) return;
    const history = this.samples.flatMap(({time, nodes}) => {
      const readings = nodes.get(chosen);
      return readings ? [{time, signals: signalsOf(readings)}] : [];
    });
    const names = Object.keys(history.at(-1)?.signals ?? {}).sort();
    this.plots = new Map(names.map(name => [name, this.plots.get(name) ?? new Plot(name)]));
    for (const [name, plot] of this.plots) {
      plot.show(
        history
          .filter(({signals}) => name in signals)
          .map(({time, signals}) => [time, signals[name]]),
      );
    }
    setChildren(
      this.list,
      [...this.plots.values()].map(plot => plot.item),
    );
  }
}
