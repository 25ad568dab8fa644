// CSV, OBJ and PLY exports, the choice of frames, and failing cleanly.

import assert from 'node:assert/strict';
import {describe, it} from 'node:test';

import {program, startServer} from '../../client/viewer/tools/server.ts';
import {assertNear} from '../viewer/support/screenshot.mjs';
import {assertSamePoint, boundsOf, useDesk} from './desk.mjs';

const FORMATS = ['glb', 'gltf', 'usda', 'pvd', 'csv'];
const slider = {
  name: 'slider',
  shape: {box: {size: [1, 2, 3]}},
  tracks: [{property: 'position.x', formula: '2 * t'}],
};

function parseCsv(text) {
  const rows = [[]];
  for (const [, quoted, plain, end] of text.matchAll(/(?:"((?:""|[^"])*)"|([^,\n]*))([,\n])/g)) {
    rows.at(-1).push(plain ?? quoted.replaceAll('""', '"'));
    if (end === '\n') rows.push([]);
  }
  const [header, ...body] = rows.slice(0, -1);
  for (const row of body) assert.equal(row.length, header.length);
  return body.map(row => Object.fromEntries(row.map((cell, i) => [header[i], cell])));
}

describe('exports', () => {
  const desk = useDesk();
  const table = name => parseCsv(desk.read(name, 'utf8').replace(/^\uFEFF/, ''));

  it('tabulate a fall and its signals', () => {
    desk.run(
      'export',
      desk.scene([{name: 'stone', shape: {sphere: {}}, rigid: {mass: 2}}]),
      '-o',
      'a.csv',
      '--time',
      1,
      '--fps',
      10,
    );
    const rows = table('a.csv').filter(({node}) => node === 'stone');
    assert.equal(rows.length, 11);
    for (const {time, y, vy, kinetic_energy: energy} of rows) {
      assertNear(+y, -4.905 * time ** 2, 0.03);
      assertNear(+vy, -9.81 * time, 1e-3);
      assertNear(+energy, vy ** 2, 1e-2);
    }
  });

  it('keep text as text in a spreadsheet', () => {
    const names = ['=1+1', '-2', '007', 'MARCH1', 'TRUE', '@a', 'a,"b"', 'żółw', 'marble'];
    desk.run('export', desk.scene(names.map(name => ({name}))), '-o', 'a.csv', '--time', 0);
    assert.deepEqual(
      table('a.csv').map(({node}) => node),
      [...names.slice(0, 6).map(name => `'${name}`), ...names.slice(6)],
    );
    assert.ok(desk.read('a.csv', 'utf8').startsWith('\uFEFF'));
  });

  it('blend between steps for a rate that does not divide the scene’s', () => {
    desk.run(
      'export',
      desk.scene([slider]),
      '-o',
      'a.csv',
      '--from',
      0.5,
      '--time',
      1.5,
      '--fps',
      25,
    );
    const rows = table('a.csv');
    assert.equal(rows.length, 26);
    rows.forEach(({time, x}, i) => {
      assertNear(+time, 0.5 + i / 25, 1e-6);
      assertNear(+x, 2 * time, 1e-5);
    });
  });

  it('read a session’s past with its edits, and a signal that came late', async () => {
    const server = await startServer();
    try {
      const served = (...words) => desk.run(...words, '--server', server.grpc);
      served('create', desk.scene([slider]), '--name', 's');
      served('step', 's', '--time', 1);
      served('edit', 's', 'slider.position.y=5', '--add', '{name: dust, particles: {count: 3}}');
      served('step', 's', '--time', 1);
      served('export', 's', '-o', 'a.csv', '--from', 0.5, '--fps', 1, '--points');
      const rows = table('a.csv').map(({time, node, part, y, count}) =>
        [time, node, part, node === 'slider' ? y : count].join(),
      );
      assert.deepEqual(rows, [
        '0.5,slider,,0',
        '1.5,slider,,5',
        '1.5,dust,,3',
        '1.5,dust,[0],',
        '1.5,dust,[1],',
        '1.5,dust,[2],',
      ]);
    } finally {
      await server.stop();
    }
  });

  it('number OBJ and PLY files, whose vertices are in world space', () => {
    const scene = desk.scene([slider]);
    for (const name of ['f_###.obj', 'f_%03d.ply'])
      desk.run('export', scene, '-o', name, '--time', 1, '--fps', 1);
    assert.deepEqual(desk.list(), [
      'f.mtl',
      'f_000.obj',
      'f_000.ply',
      'f_001.obj',
      'f_001.ply',
      'scene.json',
    ]);
    const ply = desk.read('f_001.ply');
    const start = ply.indexOf('end_header\n') + 11;
    const count = +/element vertex (\d+)/.exec(ply.toString())[1];
    const fromPly = Array.from({length: count}, (_, i) =>
      [0, 4, 8].map(at => ply.readFloatLE(start + 32 * i + at)),
    );
    assert.equal(ply.length, start + 32 * count + 13 * 12);
    for (const points of [
      fromPly,
      Object.values(desk.frames('f_001.obj', '--steps', 0)[0].nodes)[0].points,
    ]) {
      const [low, high] = boundsOf(points);
      assertSamePoint(low, [1.5, -1, -1.5], 1e-5, 'a corner');
      assertSamePoint(high, [2.5, 1, 1.5], 1e-5, 'a corner');
    }
  });

  it('leave the old file alone when the world fails or the disk is full', () => {
    const failing = desk.write(
      'failing.json',
      JSON.stringify({
        nodes: [{...slider, tracks: [{property: 'position.x', formula: 'sqrt(0.5 - t)'}]}],
      }),
    );
    const long = desk.scene([{...slider, shape: {sphere: {}}}]);
    for (const suffix of FORMATS) {
      const name = desk.write(`a.${suffix}`, 'old');
      const before = desk.list();
      assert.match(desk.try('export', failing, '-o', name, '--time', 1).stderr, /slider/);
      const capped = desk.spawn('bash', [
        '-c',
        'ulimit -f 8; exec "$@"',
        '-',
        program('kinema'),
        'export',
        long,
        '-o',
        name,
        '--time',
        30,
      ]);
      assert.match(capped.stderr, /cannot write .*too large/);
      assert.deepEqual([capped.status, desk.list(), desk.read(name, 'utf8')], [1, before, 'old']);
    }
  });

  it('refuse wrong calls in words', () => {
    for (const [complaint, ...words] of [
      [/must end in one of/, 'a.fbx'],
      [/takes no number/, 'a%d.glb'],
      [/--from needs a sequence/, 'a.obj', '--from', 1],
      [/--from is after --time/, 'a.csv', '--from', 2, '--time', 1],
      [/--points does not go with .glb/, 'a.glb', '--points'],
      [/above 0/, 'a.glb', '--fps', 0],
    ]) {
      const {status, stderr} = desk.try('export', desk.scene([slider]), '-o', ...words);
      assert.match(stderr, complaint);
      assert.equal(status, 2);
    }
  });
});
