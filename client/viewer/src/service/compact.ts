// Decodes the compact encoding of a frame's nodes, which docs/streams.md defines.

import {fromBinary} from '@bufbuild/protobuf';
import {BinaryReader} from '@bufbuild/protobuf/wire';
import {decompress} from 'fzstd';

import {type Frame, type NodeFrame, NodeFrameSchema} from '../../generated/kinema/v1/frame_pb';

const LAYOUT_FOLLOWS = 1;
const NUMBERS_FOLLOW = 2;

interface Run {
  gap: number;
  rows: number;
  /** For each column; 0 where the bits are kept. */
  steps: number[];
}

interface Node {
  layout: Uint8Array;
  runs: Run[];
  outline: Uint8Array;
  numbers: Int32Array;
  frame?: NodeFrame;
}

function readByte(input: BinaryReader, bytes: Uint8Array): number {
  if (input.pos >= bytes.length) throw new Error('A frame is cut short');
  return bytes[input.pos++];
}

function readLayout(layout: Uint8Array): Node {
  const input = new BinaryReader(layout);
  const runs = Array.from({length: input.uint32()}, (): Run => {
    const [gap, count, width] = [input.uint32(), input.uint32(), readByte(input, layout)];
    return {gap, rows: count / width, steps: Array.from({length: width}, () => input.float())};
  });
  const count = runs.reduce((sum, {rows, steps}) => sum + rows * steps.length, 0);
  return {layout, runs, outline: layout.subarray(input.pos), numbers: new Int32Array(count)};
}

/** Adds each number's guess to its miss, which `planes` hold from `start` on. */
function readNumbers(node: Node, old: Node | undefined, planes: Uint8Array, start: number): void {
  const {numbers} = node;
  const plane = planes.length / 4;
  const known = old?.numbers ?? numbers;
  let index = 0;
  let oldStart = 0;
  node.runs.forEach(({rows, steps}, r) => {
    const was = old?.runs.at(r);
    const alike = was?.steps.length === steps.length && was.steps.every((s, i) => s === steps[i]);
    const oldRows = alike ? was.rows : 0;
    for (let column = 0; column < steps.length; ++column) {
      for (let row = 0; row < rows; ++row, ++index) {
        const at = start + index;
        const zigzag =
          planes[at] |
          (planes[at + plane] << 8) |
          (planes[at + 2 * plane] << 16) |
          (planes[at + 3 * plane] << 24);
        const above = row === 0 ? 0 : numbers[index - 1];
        const guess = row < oldRows ? known[oldStart + column * oldRows + row] : above;
        numbers[index] = guess + ((zigzag >>> 1) ^ -(zigzag & 1));
      }
    }
    if (was) oldStart += was.rows * was.steps.length;
  });
}

function expand({runs, outline, numbers}: Node): NodeFrame {
  const message = new Uint8Array(outline.length + 4 * numbers.length);
  const view = new DataView(message.buffer);
  let [taken, at, index] = [0, 0, 0];
  for (const {gap, rows, steps} of runs) {
    message.set(outline.subarray(taken, taken + gap), at);
    taken += gap;
    at += gap;
    const stride = 4 * steps.length;
    steps.forEach((step, column) => {
      for (let row = 0, to = at + 4 * column; row < rows; ++row, to += stride) {
        if (step === 0) view.setInt32(to, numbers[index++], true);
        else view.setFloat32(to, numbers[index++] * step, true);
      }
    });
    at += rows * stride;
  }
  message.set(outline.subarray(taken), at);
  return fromBinary(NodeFrameSchema, message);
}

/** For the frames of one stream, in order. */
export class Expander {
  private nodes = new Map<bigint, Node>();

  /** Gives a compact frame its nodes. Those at rest are the same objects as before. */
  expand(frame: Frame): void {
    if (!frame.compactNodes) return;
    const base = frame.compactNodes.isDifference ? this.nodes : new Map<bigint, Node>();
    const body = decompress(frame.compactNodes.data);
    const input = new BinaryReader(body);
    const moved: [Node, Node | undefined][] = [];
    this.nodes = new Map();
    for (let left = input.uint32(), id = 0n; left > 0; --left) {
      id += BigInt(input.uint64());
      const flags = readByte(input, body);
      const old = base.get(id);
      if (!old && flags !== (LAYOUT_FOLLOWS | NUMBERS_FOLLOW)) throw new Error('A frame was lost');
      if (old && flags === 0) {
        this.nodes.set(id, old);
        continue;
      }
      const before = old?.layout ?? new Uint8Array();
      const node = readLayout(
        flags & LAYOUT_FOLLOWS
          ? input.bytes().map((byte, i) => byte ^ (before.at(i) ?? 0))
          : before,
      );
      if (flags & NUMBERS_FOLLOW) moved.push([node, old]);
      else if (old) node.numbers = old.numbers;
      this.nodes.set(id, node);
    }
    const planes = body.subarray(input.pos);
    let start = 0;
    for (const [node, old] of moved) {
      readNumbers(node, old, planes, start);
      start += node.numbers.length;
    }
    if (4 * start !== planes.length) throw new Error('A frame is malformed');
    frame.nodes = [...this.nodes.values()].map(node => (node.frame ??= expand(node)));
    frame.compactNodes = undefined;
  }
}
