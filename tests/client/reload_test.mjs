// `kinema view` while a scene and the files that it names are being saved.

import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {readFileSync, renameSync, rmSync} from 'node:fs';
import {createInterface} from 'node:readline';
import {describe, it} from 'node:test';

import {program, startServer} from '../../client/viewer/tools/server.ts';
import {useDesk} from '../pictures/desk.mjs';
import {fbxText} from './import/fbx_model.mjs';

const sceneAt = (height, rest = '') =>
  `nodes:\n  - {name: a, position: [0, ${height}, 0]${rest}}\n`;

function triangle(width, textures) {
  const vertices = [
    [width, 0, 0],
    [0, 0, 0],
    [0, 100, 0],
  ];
  return fbxText([{name: 'triangle', mesh: {vertices, textures}}]);
}

describe('kinema view', () => {
  const desk = useDesk();

  async function view(t, file, ...words) {
    const child = spawn(
      program('kinema'),
      ['view', file, '--name', 'live', '--no-browser', ...words],
      {cwd: desk.folder},
    );
    const ended = once(child, 'exit');
    const stop = async () => {
      child.kill('SIGINT');
      return (await ended)[0];
    };
    t.after(stop);
    const lines = createInterface({input: child.stderr})[Symbol.asyncIterator]();
    /** What it reports from now until a line that matches. */
    async function until(pattern) {
      for (let text = ''; ;) {
        const {value, done} = await lines.next();
        assert.ok(!done, `it ended after: ${text}`);
        text += `${value}\n`;
        if (pattern.test(value)) return text;
      }
    }
    const greeting = await until(/playing/);
    const server = /--server (\S+)/.exec(`${words.join(' ')} ${greeting}`)[1];
    const run = (...call) => desk.run(...call, '--server', server).stdout;
    return {
      greeting,
      run,
      stop,
      outcome: () => until(/kinema: reloaded|is not reloaded/),
      frame: () => JSON.parse(run('show', 'live', '--json')),
      sessions: () => run('list', '--json').trim().split('\n').map(JSON.parse),
    };
  }

  it('starts again on each save, with the same overrides, speed and pause', async t => {
    desk.write('a.yaml', sceneAt(1));
    const live = await view(t, 'a.yaml', '--set', 'a.position.x=7', '--speed', '0.5');
    desk.write('a.yaml', sceneAt(2));
    assert.equal(await live.outcome(), 'kinema: reloaded a.yaml\n');
    assert.deepEqual(live.frame().nodes.a.position, [7, 2, 0]);
    assert.match(live.run('show', 'live'), /playing.*speed 0\.5/);

    live.run('pause', 'live');
    renameSync(desk.path(desk.write('draft', sceneAt(3))), desk.path('a.yaml'));
    await live.outcome();
    assert.deepEqual(live.frame().nodes.a.position, [7, 3, 0]);
    assert.equal(await live.stop(), 0);
  });

  it('reports a bad save and leaves the session, its edits and its past alone', async t => {
    desk.write('a.yaml', sceneAt(1));
    const live = await view(t, 'a.yaml');
    live.run('pause', 'live');
    live.run('edit', 'live', 'a.position.z=5');
    live.run('step', 'live', '--steps', 10);
    const state = () => [live.frame(), live.sessions().find(({name}) => name === 'live')];
    const before = state();
    for (const [save, pattern] of [
      [() => desk.write('a.yaml', sceneAt(1, ', postion: 1')), /a\.yaml:2.*postion/],
      [() => desk.write('a.yaml', 'nodes: [{'), /a\.yaml:\d/],
      [() => rmSync(desk.path('a.yaml')), /a\.yaml: no such file/],
    ]) {
      save();
      const report = await live.outcome();
      assert.match(report, pattern);
      assert.match(report, /is not reloaded/);
      assert.deepEqual(state(), before);
    }
    desk.write('a.yaml', sceneAt(4));
    await live.outcome();
    const {step, nodes} = live.frame();
    assert.deepEqual([step, nodes.a.position], [0, [0, 4, 0]]);
    assert.deepEqual(
      live.sessions().map(({name, activity}) => [name, activity]),
      [['live', 'paused']],
    );
  });

  it('follows the models that a scene names, and their textures, even before they exist', async t => {
    desk.write('a.yaml', sceneAt(0));
    const live = await view(t, 'a.yaml');
    const width = () => Math.max(...live.frame().nodes.a.points.map(([x]) => x));
    desk.write('a.yaml', sceneAt(0, ', model: {file: m.fbx}'));
    assert.match(await live.outcome(), /no file "m\.fbx"/);
    desk.write('m.fbx', triangle(200));
    await live.outcome();
    assert.equal(width(), 2);
    desk.write('m.fbx', triangle(300).slice(0, 500));
    assert.match(await live.outcome(), /m\.fbx: it is damaged/);
    assert.equal(width(), 2);
    desk.write('m.fbx', triangle(400, {DiffuseColor: {file: 'skin.png'}}));
    assert.match(await live.outcome(), /"skin\.png" is left out/);
    assert.equal(width(), 4);
    desk.write('skin.png', readFileSync('examples/assets/cat.png'));
    assert.equal(await live.outcome(), 'kinema: reloaded a.yaml\n');
  });

  it('stays on a named server with --reload, and leaves one session playing there', async t => {
    const server = await startServer();
    t.after(() => server.stop());
    desk.write('m.fbx', triangle(100));
    const live = await view(t, 'm.fbx', '--reload', '--server', server.grpc);
    desk.write('m.fbx', triangle(200));
    await live.outcome();
    assert.equal(await live.stop(), 0);
    assert.equal(Math.max(...live.frame().nodes.m.points.flat()), 2);
    assert.deepEqual(
      live.sessions().map(({name, activity}) => [name, activity]),
      [['live', 'playing']],
    );
  });

  it('does not reload with --no-reload, and cannot reload a session', async t => {
    const live = await view(t, desk.write('a.yaml', sceneAt(1)), '--no-reload');
    assert.doesNotMatch(live.greeting, /reloading/);
    desk.write('a.yaml', sceneAt(2));
    // Many times as long as a save takes to be noticed.
    live.run('watch', 'live', '--every', 1, '--frames', 2);
    assert.deepEqual(live.frame().nodes.a.position, [0, 1, 0]);
    const {status, stderr} = desk.try('view', 'live', '--reload');
    assert.equal(status, 1);
    assert.match(stderr, /--reload needs a file/);
  });
});
