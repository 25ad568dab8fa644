// The page: sessions, playback, the camera, and trouble told in words.

import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';

import {Activity} from '../../client/viewer/generated/kinema/v1/session_pb.ts';
import {assertNear, matt} from './support/screenshot.mjs';
import {FROM_THE_FRONT, useStudio} from './support/studio.mjs';

function ball(hue, rest) {
  return {name: hue, shape: {sphere: {radius: 0.3}}, material: matt(hue), ...rest};
}

const swinging = ball('red', {tracks: [{property: 'position.x', formula: '1.5 * sin(3 * t)'}]});

describe('the page', () => {
  const studio = useStudio();
  const button = name => studio.page.getByRole('button', {name, exact: true});
  const waitForText = (selector, hasText) => studio.page.locator(selector, {hasText}).waitFor();

  /** Drags across the picture, from its middle. */
  async function drag(right, mouseButton = 'left') {
    const {mouse} = studio.page;
    const {x, y, width, height} = await studio.page.locator('#picture').boundingBox();
    await mouse.move(x + width / 2, y + height / 2);
    await mouse.down({button: mouseButton});
    await mouse.move(x + width / 2 + right, y + height / 2);
    await mouse.up({button: mouseButton});
  }

  it('welcomes, then opens the first session to appear', async () => {
    await studio.page.goto(studio.server.web);
    await waitForText('h2', 'No sessions yet');
    await studio.create('first', {description: 'A red ball', nodes: [ball('red')]});
    assert.ok((await studio.shoot()).blob('red').area > 1000);
    assert.equal(new URL(studio.page.url()).search, '?session=first');
    assert.equal(await studio.page.locator('#description').textContent(), 'A red ball');
  });

  it('lists sessions, switches between them and goes back', async () => {
    const {page} = studio;
    const odd = '<b>é & ü?</b> #2';
    await page.setViewportSize({width: 760, height: 360});
    await studio.create('a', {nodes: [ball('red')]});
    await studio.create(odd, {nodes: [ball('green')]});
    await studio.step(1);
    await studio.open();
    assert.ok((await studio.shoot()).blob('green').area > 1000);
    await waitForText('#sessions a[aria-current]', odd);
    assert.deepEqual(await page.locator('#sessions a').allTextContents(), [
      `${odd} 1.00 s`,
      'a 0.00 s',
    ]);

    await page.getByRole('link', {name: 'a 0.00 s'}).click();
    studio.name = 'a';
    const other = await studio.shoot();
    assert.deepEqual([other.blob('red').area > 1000, other.blob('green').area], [true, 0]);
    await page.goBack();
    studio.name = odd;
    assert.ok((await studio.shoot()).blob('green').area > 1000);
    assert.equal(await page.title(), `${odd} · Kinema`);
  });

  it('lists nodes with their signals', async () => {
    await studio.show([
      {name: 'ghost', visible: false},
      {name: 'dust', particles: {count: 1234}},
    ]);
    await button('Sessions and nodes').click();
    const rows = await studio.page.locator('#nodes li').allInnerTexts();
    assert.match(rows[0], /^dust\n[^]*count\s+1,234/);
    assert.equal(rows[1].trim(), 'ghost (hidden)');
  });

  it('lists the sums of all bodies, and little of each', async () => {
    await studio.show([{name: 'ball', shape: {sphere: {}}, rigid: {mass: 2, velocity: [3, 0, 4]}}]);
    await button('Sessions and nodes').click();
    const rows = await studio.page.locator('#nodes li').allInnerTexts();
    assert.match(rows[0], /^In all\n[^]*momentum_z\s+8/);
    assert.match(rows[1], /^ball\s+asleep\s+0\s+kinetic_energy\s+25\s+speed\s+5\s*$/);
  });

  it('steps by button and by key', async () => {
    const {lens} = await studio.show([swinging]);
    await button('Step').click();
    await waitForText('#step', /^step 1$/);
    await studio.page.keyboard.press('.');
    await studio.page.keyboard.press('>');
    await waitForText('#step', /^step 62$/);
    assert.equal((await studio.session()).step, 62n);
    assert.equal(await studio.page.locator('#time').textContent(), '1.03 s');
    const expected = lens.project([1.5 * Math.sin((3 * 62) / 60), 0, 0]);
    assertNear((await studio.shoot()).blob('red').x, expected.x, 1, 'the ball');
  });

  it('plays at the chosen speed, and pauses on the server’s present', async () => {
    const {lens} = await studio.show([swinging]);
    await studio.page.getByLabel('Speed').selectOption('0.5');
    await button('Play').click();
    await waitForText('#step', /\d\d/);
    const playing = await studio.session();
    assert.deepEqual([playing.activity, playing.speed], [Activity.PLAYING, 0.5]);
    await studio.page.keyboard.press('Space');
    await button('Play').waitFor();
    const {activity, time, step} = await studio.session();
    assert.equal(activity, Activity.PAUSED);
    await waitForText('#step', new RegExp(`^step ${step}$`));
    const expected = lens.project([1.5 * Math.sin(3 * time), 0, 0]);
    assertNear((await studio.shoot()).blob('red').x, expected.x, 1, 'the ball');
  });

  it('shows two viewers the same world', async () => {
    const {shot} = await studio.show([swinging]);
    const second = await studio.newPage();
    await studio.open(FROM_THE_FRONT, second);
    await second.getByRole('button', {name: 'Step'}).click();
    await waitForText('#step', /^step 1$/);
    const moved = (await studio.shoot()).blob('red');
    assert.ok(moved.x > shot.blob('red').x + 3);
    assert.deepEqual((await studio.shoot(second)).blob('red'), moved);
  });

  it('orbits, pans and zooms, and keeps the view in a link', async () => {
    const {page} = studio;
    const {shot} = await studio.show([
      ball('red', {position: [-1, 0, 0]}),
      ball('blue', {position: [1, 0, 0]}),
    ]);
    // A drag as long as the picture is high makes a whole turn.
    await drag(shot.height / 2);
    const behind = await studio.shoot();
    assertNear(behind.blob('red').x, shot.blob('blue').x, 2, 'the red ball from behind');
    await drag(40, 'right');
    assertNear(
      (await studio.shoot()).blob('red').x,
      behind.blob('red').x + 40,
      2,
      'the panned ball',
    );
    await page.mouse.wheel(0, -400);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const near = (await studio.shoot()).blob('red');
    assert.ok(near.area > 1.2 * behind.blob('red').area);

    await page.keyboard.press('l');
    await page.reload();
    const linked = (await studio.shoot()).blob('red');
    assertNear(linked.x, near.x, 0.5, 'the ball in the linked view');
    assertNear(linked.area, near.area, 10, 'its area');
  });

  for (const radius of [0.001, 1000]) {
    it(`frames a ball of ${radius} m, and again on request`, async () => {
      const position = [50 * radius, 0, -20 * radius];
      await studio.create('test', {nodes: [ball('red', {position, shape: {sphere: {radius}}})]});
      await studio.open();
      const assertFramed = shot => {
        const {area, x, y} = shot.blob('red');
        assert.ok(area > 0.05 * shot.width * shot.height, `the ball has ${area} pixels`);
        assertNear(x, shot.width / 2, 2, 'its x');
        assertNear(y, shot.height / 2, 2, 'its y');
      };
      assertFramed(await studio.shoot());
      await drag(150, 'right');
      const panned = await studio.shoot();
      assert.ok(panned.blob('red').x > panned.width / 2 + 100);
      await button('Frame').click();
      assertFramed(await studio.shoot());
    });
  }

  it('keeps a travelling subject in view, until the user takes the camera', async () => {
    const tracks = [{property: 'position.x', formula: '2 * t'}];
    await studio.create('test', {nodes: [ball('red', {tracks})]});
    await studio.open();
    await studio.shoot();
    for (const seconds of [1, 1, 10]) {
      await studio.step(seconds);
      assert.ok((await studio.shoot()).blob('red').area > 500);
    }
    await studio.page.keyboard.press('-');
    await studio.step(10);
    assert.equal((await studio.shoot()).blob('red').area, 0);
  });

  it('gives up its stream while hidden, and catches up when shown', async () => {
    const {shot} = await studio.show([swinging]);
    const setHidden = value =>
      studio.page.evaluate(value => {
        Object.defineProperty(document, 'hidden', {value, configurable: true});
        document.dispatchEvent(new Event('visibilitychange'));
      }, value);
    assert.equal((await studio.session()).watcherCount, 1);
    await setHidden(true);
    while ((await studio.session()).watcherCount > 0) await sleep(20);
    await studio.step(0.25);
    await setHidden(false);
    assert.ok((await studio.shoot()).blob('red').x > shot.blob('red').x + 50);
    assert.equal((await studio.session()).watcherCount, 1);
  });

  it('says that a session is missing, until it is created and after it is deleted', async () => {
    studio.name = 'later';
    await studio.open();
    await waitForText('h2', 'There is no session named “later”');
    assert.ok(await button('Play').isDisabled());
    await studio.create('later', {nodes: [ball('red')]});
    assert.ok((await studio.shoot()).blob('red').area > 1000);
    await studio.kinema.deleteSession({session: 'later'});
    await waitForText('h2', 'There is no session named “later”');
  });

  it('names the node that stopped a world', async () => {
    await studio.show([
      ball('red', {tracks: [{property: 'position.x', formula: 'sqrt(0.5 - t)'}]}),
    ]);
    await button('Play').click();
    await waitForText('#notices', /The world has stopped: .*red/);
    await button('Play').waitFor();
    assert.equal(await studio.page.locator('#step').textContent(), 'step 30');
  });

  it('says that the server is gone, and finds it again', async () => {
    await studio.show([ball('red')]);
    await studio.server.stop();
    await waitForText('#notices', 'The server cannot be reached');
    assert.ok(await button('Play').isDisabled());
    await studio.startServer(Number(new URL(studio.server.web).port));
    await studio.create('test', {nodes: [ball('green')]});
    await studio.step(1);
    const shot = await studio.shoot();
    assert.deepEqual([shot.blob('green').area > 1000, shot.blob('red').area], [true, 0]);
    assert.equal(await studio.page.getByRole('alert').textContent(), '');
  });

  it('says that a browser lacks WebGL', async () => {
    await studio.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await studio.page.goto(studio.server.web);
    await waitForText('#notices', /./);
    assert.match(await studio.page.getByRole('alert').textContent(), /no WebGL 2/);
  });
});
