// `kinema view` and an open tab, while the scene is being edited.

import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {renameSync} from 'node:fs';
import {join} from 'node:path';
import {describe, it} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';

import {program} from '../../client/viewer/tools/server.ts';
import {matt, Screenshot} from './support/screenshot.mjs';
import {PATIENCE_MS, useStudio} from './support/studio.mjs';

/** A red ball hides it from the front, and not from behind. */
function sceneWith(hue, ...first) {
  const ball = (name, z, paint) => ({
    name,
    position: [0, 0, z],
    shape: {sphere: {radius: 0.8}},
    material: matt(paint),
  });
  return JSON.stringify({nodes: [...first, ball('screen', 1, 'red'), ball(hue, -1, hue)]});
}

describe('reloading', () => {
  const studio = useStudio();
  const save = text => renameSync(studio.write('draft', text), join(studio.folder, 'live.json'));
  async function untilMiddleIs(hue) {
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end;) {
      const clip = await studio.page.locator('#picture').boundingBox();
      const shot = new Screenshot(await studio.page.screenshot({clip}));
      if (shot.hue({x: shot.width / 2, y: shot.height / 2}) === hue) return;
      await sleep(100);
    }
    assert.fail(`the middle of the picture never turned ${hue}`);
  }

  it('shows each save in the open tab, from where the user was looking', async t => {
    const {page} = studio;
    save(sceneWith('green'));
    const words = ['view', 'live.json', '--reload', '--no-browser', '--server', studio.server.grpc];
    const view = spawn(program('kinema'), words, {cwd: studio.folder});
    t.after(() => view.kill());
    let errors = '';
    view.stderr.on('data', text => (errors += text));
    const [address] = await once(view.stdout, 'data');
    await page.goto(`${String(address).trim()}&eye=0,0,6&target=0,0,0`);
    await untilMiddleIs('red');
    await page.locator('#picture').focus();
    for (let turn = 0; turn < 24; ++turn) await page.keyboard.press('ArrowLeft');
    await untilMiddleIs('green');

    await page.locator('#nodes').getByText('screen').dispatchEvent('click');
    save(sceneWith('blue', {name: 'newcomer'}));
    await page.locator('#nodes').getByText('newcomer').waitFor({state: 'attached'});
    await page.locator('#nodes .chosen', {hasText: 'screen'}).waitFor({state: 'attached'});
    await page.keyboard.press('Escape');
    await untilMiddleIs('blue');

    save('{"nodes": [{"nmae": "a"}]}');
    while (!errors.includes('not reloaded')) await once(view.stderr, 'data');
    assert.match(errors, /live\.json:1.*nmae/);
    await untilMiddleIs('blue');

    // A tab that is looking at the past has no stream to tell it.
    await page.keyboard.press('Home');
    await page.locator('#picture[data-step="0"]').waitFor();
    save(sceneWith('yellow'));
    await untilMiddleIs('yellow');
  });
});
