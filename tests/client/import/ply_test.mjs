// PLY files in their three encodings, as models and as shapes, in scenes and in edits.

import assert from 'node:assert/strict';
import {copyFileSync} from 'node:fs';
import {describe, it} from 'node:test';

import {connect} from '../../../client/viewer/src/service/client.ts';
import {program, startServer} from '../../../client/viewer/tools/server.ts';
import {assertSamePoint, useDesk} from '../../pictures/desk.mjs';
import {assertRefused, converted} from './checks.mjs';

/** The first byte of a little-endian file's data is a line feed. */
const FIRST_X = 2 ** -20 * 1.25 + 1;
const SQUARE = [
  [FIRST_X, 0, 0],
  [1, 0, -2],
  [-1, 0, -2],
  [-1, 0, 0],
];
const FORMATS = ['ascii', 'binary_little_endian', 'binary_big_endian'];

function ply(format, {points = SQUARE, faces = [[0, 1, 2, 3]], lineEnd = '\n'} = {}) {
  const header = [
    'ply',
    `format ${format} 1.0`,
    `element vertex ${points.length}`,
    ...['x', 'y', 'z'].map(name => `property float ${name}`),
    ...['red', 'green', 'blue'].map(name => `property uchar ${name}`),
    `element face ${faces.length}`,
    'property list uchar int vertex_indices',
    'end_header',
    '',
  ].join(lineEnd);
  const color = [255, 128, 0];
  if (format === 'ascii') {
    const rows = [...points.map(p => [...p, ...color]), ...faces.map(f => [f.length, ...f])];
    return Buffer.from(header + rows.map(row => row.join(' ')).join(lineEnd));
  }
  const words = array => {
    const bytes = Buffer.from(array.buffer);
    return format === 'binary_big_endian' ? bytes.swap32() : bytes;
  };
  return Buffer.concat([
    Buffer.from(header),
    ...points.flatMap(p => [words(new Float32Array(p)), Buffer.from(color)]),
    ...faces.flatMap(f => [Buffer.from([f.length]), words(new Int32Array(f))]),
  ]);
}

describe('PLY', () => {
  const desk = useDesk();
  function assertSquare(points) {
    assert.equal(points.length, SQUARE.length);
    SQUARE.forEach((corner, i) => assertSamePoint(points[i], corner, 1e-6, `vertex ${i}`));
  }

  it('keeps its vertices in order, and their colours, in each encoding', async () => {
    for (const format of FORMATS) {
      for (const lineEnd of ['\n', '\r\n']) {
        desk.write('Scan.PLY', ply(format, {lineEnd}));
        assertSquare(desk.frames('Scan.PLY', '--steps', 0)[0].nodes.Scan.points);
        const {meshes, accessors, floats} = await converted(desk, 'Scan.PLY');
        const [{attributes, indices}] = meshes[0].primitives;
        assert.equal(accessors[indices].count, 6);
        assertSamePoint(floats(attributes.COLOR_0), [1, 0.21586, 0, 1], 1e-5, 'the linear colour');
      }
    }
  });

  it('reads text as editors save it, or names the cause', () => {
    const text = String(ply('ascii'));
    for (const saved of [
      `\ufeff${text}`,
      `\n${text.replaceAll('\n', '\n\n')}`,
      text.replaceAll('\n', '\r'),
      text.replaceAll(' ', '\t'),
      text.replaceAll(' ', '\u00a0'),
      text.replace(/(\d)\.(\d\d)/, '$1,$2'),
      text.toUpperCase(),
    ]) {
      desk.write('a.ply', saved);
      assertSquare(desk.frames('a.ply', '--steps', 0)[0].nodes.a.points);
    }
    assertRefused(desk, desk.write('a.ply', Buffer.from(`\ufeff${text}`, 'utf16le')), /UTF-16/);
    desk.write('a.ply', `${text}\n3 0 1 2\n`);
    assert.match(desk.try('check', 'a.ply').stderr, /more than its header counts/);
  });

  it('passes over elements that are not a mesh’s', () => {
    const header = 'element camera 1\nproperty uchar lens\nelement vertex';
    for (const format of FORMATS) {
      const text = ply(format).toString('latin1').replace('element vertex', header);
      const data = format === 'ascii' ? '7\n' : '7';
      desk.write('a.ply', Buffer.from(text.replace('end_header\n', `$&${data}`), 'latin1'));
      assertSquare(desk.frames('a.ply', '--steps', 0)[0].nodes.a.points);
    }
  });

  it('shows a speck for each point of a cloud', async () => {
    const cloud = [...SQUARE, [NaN, NaN, NaN]];
    desk.write('a.ply', ply(FORMATS[1], {points: cloud, faces: []}));
    const {points} = desk.frames('a.ply', '--steps', 0)[0].nodes.a;
    assert.equal(points.length, 4 * SQUARE.length);
    const middle = i =>
      [0, 1, 2].map(k => points.slice(4 * i, 4 * i + 4).reduce((sum, p) => sum + p[k] / 4, 0));
    assertSquare(SQUARE.map((_, i) => middle(i)));
    const {meshes} = await converted(desk, 'a.ply');
    assert.ok('COLOR_0' in meshes[0].primitives[0].attributes);
  });

  it('is a shape that an edit adds, and that a ball comes to rest on', async t => {
    const server = await startServer();
    t.after(() => server.stop());
    const run = (...words) => desk.run(...words, '--server', server.grpc).stdout;
    desk.write('floor.ply', ply('ascii'));
    const ball = {
      name: 'ball',
      position: [0.2, 0.3, -0.7],
      shape: {sphere: {radius: 0.1}},
      rigid: {},
    };
    run('create', desk.scene([ball]));
    run('edit', 'scene', '--add', '{name: floor, shape: {mesh: {file: floor.ply}}, collider: {}}');
    const {nodes} = JSON.parse(run('step', 'scene', '--time', 2, '--json'));
    assertSamePoint(nodes.ball.position, [0.2, 0.1, -0.7], 0.01, 'the ball');
  });

  it('refuses a file that is cut short or names a vertex that it lacks', () => {
    for (const format of FORMATS) {
      const whole = ply(format);
      assertRefused(desk, desk.write('a.ply', whole.subarray(0, -3)), /cut short .* face 1 of 1/);
      assertRefused(desk, desk.write('a.ply', whole.subarray(0, -40)), /cut short .* vertex/);
      assertRefused(desk, desk.write('a.ply', ply(format, {faces: [[0, 1, 7]]})), /vertex 7/);
    }
    const vast = String(ply('ascii')).replace('vertex 4', 'vertex 4000000000');
    assertRefused(desk, desk.write('a.ply', vast), /cut short/);
    assertRefused(desk, desk.write('a.ply', 'solid cube'), /not PLY/);
  });

  it('is refused by a server, with advice, if a client sends it unconverted', async t => {
    const server = await startServer();
    t.after(() => server.stop());
    const kinema = connect(server.web, () => undefined);
    const {sha256} = await kinema.uploadAsset({data: ply('ascii')});
    const source = {kind: {case: 'file', value: 'a.ply'}, assets: {'a.ply': sha256}};
    await assert.rejects(kinema.createSession({source}), /a\.ply: .*kinema-import/);
  });

  it('says so if kinema-import is missing or crashes', () => {
    for (const name of ['kinema', 'kinema-server']) copyFileSync(program(name), desk.path(name));
    desk.write('a.ply', ply('ascii'));
    const check = () => desk.spawn('env', ['PATH=/nowhere', './kinema', 'check', 'a.ply']).stderr;
    assert.match(check(), /a\.ply: it needs kinema-import/);
    desk.write('kinema-import', '#!/bin/sh\nkill -KILL $$\n');
    desk.spawn('chmod', ['+x', 'kinema-import']);
    assert.match(check(), /a\.ply: it is damaged or too large/);
  });
});
