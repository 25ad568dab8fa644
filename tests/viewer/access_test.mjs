// A guarded server that keeps its sessions, as a browser across a network meets it.

import assert from 'node:assert/strict';
import {readdirSync} from 'node:fs';
import {execFileSync} from 'node:child_process';
import {join} from 'node:path';
import {before, describe, it} from 'node:test';

import {Expander} from '../../client/viewer/src/service/compact.ts';
import {floats} from '../../client/viewer/src/service/packed.ts';
import {program} from '../../client/viewer/tools/server.ts';
import {assertNear, matt} from './support/screenshot.mjs';
import {useStudio} from './support/studio.mjs';

const ball = {
  name: '<img src=x onerror=alert(1)>',
  shape: {sphere: {radius: 0.3}},
  material: matt('red'),
  tracks: [{property: 'position.x', formula: 't'}],
};
const PRECISION = 0.001;
/** The first two have steps of their own, and ids of resources differ between streams. */
const UNCOMPARED = ['density', 'normals', 'geometry', 'rig'];

/** Bulk arrays come as bytes, of floats or else of what is sent exactly. */
function assertClose(actual, expected, path) {
  if (typeof expected === 'number') return assertNear(actual, expected, PRECISION, path);
  if (typeof expected !== 'object') return assert.equal(actual, expected, path);
  if (expected instanceof Uint8Array && !Buffer.from(expected).equals(actual)) {
    return assertClose([...floats(actual)], [...floats(expected)], path);
  }
  assert.deepEqual(Object.keys(actual).sort(), Object.keys(expected).sort(), path);
  for (const key of Object.keys(expected)) {
    if (!UNCOMPARED.includes(key)) assertClose(actual[key], expected[key], `${path}.${key}`);
  }
}

describe('a guarded server', () => {
  const studio = useStudio();
  const flags = () => ['--token', process.env.KINEMA_TOKEN, '--data', join(studio.folder, 'data')];
  const restart = async () => {
    const {port} = new URL(studio.server.web);
    await studio.server.stop();
    await studio.startServer(Number(port), flags());
  };
  const notice = hasText => studio.page.locator('#notices', {hasText}).waitFor();
  process.env.KINEMA_TOKEN = 'a+b/c=';
  before(restart);

  it('asks for a token, and takes one from a link and out of sight', async () => {
    await studio.create('a', {nodes: [ball]});
    await studio.open();
    await notice('needs a valid token');
    const {token} = await studio.kinema.createToken({session: 'a'});
    await studio.page.goto(`${studio.page.url()}#token=${token}`);
    assert.ok((await studio.shoot()).blob('red').area > 1000);
    assert.equal(new URL(studio.page.url()).hash, '');
    assert.equal(await studio.page.locator('img[src=x]').count(), 0);
    await studio.page.keyboard.press('.');
    await notice('may only view');
  });

  it('streams compactly through many frames, a seek and a restart', async () => {
    await studio.create('a', {nodes: [ball]});
    const view = 'session=a&precision=0.001&eye=0,0,6&target=0,0,0';
    await studio.page.goto(`${studio.server.web}?${view}#token=${process.env.KINEMA_TOKEN}`);
    const start = (await studio.shoot()).blob('red').x;
    for (let i = 0; i < 20; ++i) await studio.step(0.05);
    assert.ok((await studio.shoot()).blob('red').x > start + 30);
    await restart();
    await studio.kinema.seekSession({session: 'a', step: 0n});
    assertNear((await studio.shoot()).blob('red').x, start, 0.5);
  });

  it('decodes the compact frames of every family', async () => {
    for (const file of readdirSync('tests/stored/scenes')) {
      const words = ['create', `tests/stored/scenes/${file}`, '--name', file];
      execFileSync(program('kinema'), [...words, '--server', studio.server.grpc]);
      studio.name = file;
      await studio.step(0.1);
      await studio.edit('add', {nodes: [{name: 'extra', particles: {perSecond: 99}}]});
      await studio.step(0.1);
      const read = async precision => {
        const frames = [];
        const request = {session: file, stepInterval: 2n, frame: {vertices: true, precision}};
        for await (const {frame} of studio.kinema.readFrames(request)) frames.push(frame);
        return frames;
      };
      const [plain, compact] = [await read(0), await read(PRECISION)];
      const expander = new Expander();
      assert.equal(compact.length, 7);
      compact.forEach((frame, i) => {
        expander.expand(frame);
        assertClose(frame.nodes, plain[i].nodes, file);
      });
    }
  });
});
