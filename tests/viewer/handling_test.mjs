// Working in the viewer: opening things, going back in time, inspecting and dragging.

import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {describe, it} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';

import {Activity} from '../../client/viewer/generated/kinema/v1/session_pb.ts';
import {floats} from '../../client/viewer/src/service/packed.ts';
import {assertNear, matt, Screenshot} from './support/screenshot.mjs';
import {FROM_THE_FRONT, useStudio} from './support/studio.mjs';

const ball = rest => ({
  name: 'a ball',
  shape: {sphere: {radius: 0.3}},
  material: matt('red'),
  ...rest,
});
const sliding = ball({tracks: [{property: 'position.x', formula: 't - 1'}]});

describe('handling the viewer', () => {
  const studio = useStudio();
  const button = name => studio.page.getByRole('button', {name, exact: true});
  const waitForText = (selector, hasText, page = studio.page) =>
    page.locator(selector, {hasText}).waitFor();
  const nodes = async () =>
    (await studio.kinema.getSession({session: studio.name, frame: {}})).frame.nodes;
  const until = async holds => {
    while (!(await holds())) await sleep(20);
  };

  async function shootPast(step) {
    const canvas = studio.page.locator(`#picture[data-step="${step}"][aria-busy="false"]`);
    return new Screenshot(await studio.page.screenshot({clip: await canvas.boundingBox()}));
  }

  /** Holds the mouse at `to` until `arrived`. */
  async function drag(lens, from, to, arrived) {
    const {mouse} = studio.page;
    const corner = await studio.page.locator('#picture').boundingBox();
    const move = point =>
      mouse.move(corner.x + lens.project(point).x, corner.y + lens.project(point).y, {steps: 3});
    await move(from);
    await mouse.down();
    await move(to);
    await until(arrived);
    await mouse.up();
  }

  async function drop(files) {
    const given = Object.entries(files).map(([name, bytes]) => [
      name,
      Buffer.from(bytes).toString('base64'),
    ]);
    await studio.page.locator('#welcome:not([hidden]), #picture[data-revision]').first().waitFor();
    await studio.page.evaluate(given => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of given)
        dataTransfer.items.add(new File([Uint8Array.from(atob(text), c => c.charCodeAt(0))], name));
      dispatchEvent(new DragEvent('drop', {dataTransfer}));
    }, given);
  }

  it('opens an example from the gallery, with its files, and plays it', async () => {
    await studio.page.goto(studio.server.web);
    await button('Browse the examples').click();
    await button('characters').click();
    await waitForText('#name', 'characters');
    studio.name = 'characters';
    await until(async () => (await studio.session()).activity === Activity.PLAYING);
    assert.ok((await nodes()).some(({drawables}) => drawables[0]?.kind.case === 'skeleton'));
  });

  it('opens dropped files, and says what is wrong with others', async () => {
    await studio.page.goto(studio.server.web);
    await drop({'wave.bvh': readFileSync('examples/assets/wave.bvh')});
    await waitForText('#name', 'wave');
    const scene = 'nodes: [{name: hero, model: {file: models/humanoid.glb}}]';
    await drop({
      'humanoid.glb': readFileSync('examples/assets/humanoid.glb'),
      'mine.yaml': Buffer.from(`\uFEFF${scene}`, 'utf16le'),
    });
    await waitForText('#name', 'mine');
    await drop({'lacking.yaml': scene});
    await waitForText('#notices', /humanoid\.glb/);
    await drop({'bad.yaml': 'nodes:\n  - {name: a, positon: [0, 1, 0]}'});
    await waitForText('#notices', /bad\.yaml:2.*position/);
    await drop({'notes.docx': ''});
    await waitForText('#notices', 'notes.docx is not a scene');
  });

  it('scrubs and plays the past without disturbing another viewer', async () => {
    const {lens} = await studio.show([sliding]);
    await studio.step(2);
    const other = await studio.newPage();
    await studio.open(FROM_THE_FRONT, other);
    await studio.shoot();
    const {revision} = await studio.session();
    await studio.page.getByLabel('Timeline').fill('30');
    await waitForText('#step', /^step 30$/);
    const past = await shootPast(30);
    assertNear(
      past.blob('red').x,
      past.width / 2 - (lens.project([0.5, 0, 0]).x - past.width / 2) * (past.height / lens.height),
      1,
    );
    await studio.page.keyboard.press(',');
    await shootPast(29);
    assertNear((await studio.shoot(other)).blob('red').x, lens.project([1, 0, 0]).x, 1);
    await button('Play').click();
    await button('Live').waitFor({state: 'hidden'});
    // As a key that is held would.
    for (const key of ',,......') await studio.page.keyboard.press(key);
    assertNear((await studio.shoot()).blob('red').x, lens.project([1, 0, 0]).x, 1);
    assert.equal((await studio.session()).revision, revision);
  });

  it('forks and rewinds at the step that is looked at', async () => {
    await studio.show([sliding]);
    await studio.step(2);
    await studio.shoot();
    await studio.page.keyboard.press('<');
    await button('Rewind to here').click();
    await until(async () => (await studio.session()).step === 60n);
    await studio.shoot();
    await studio.page.getByLabel('Timeline').fill('90');
    await button('Fork here').click();
    await waitForText('#name', /^test.+/);
    const {sessions} = await studio.kinema.listSessions({});
    assert.deepEqual(
      sessions.map(({step}) => step),
      [60n, 90n],
    );
  });

  it('drags a body, and leaves the session paused', async () => {
    const {lens} = await studio.show([ball({rigid: {}})]);
    const isNear = ([x, y]) => Math.hypot(x - 1.5, y - 1) < 0.05;
    await drag(lens, [0, 0, 0.3], [1.5, 1, 0.3], async () => isNear((await nodes())[0].position));
    await until(async () => (await studio.session()).activity === Activity.PAUSED);
    assertNear(
      (await studio.shoot()).blob('red').x,
      lens.project((await nodes())[0].position).x,
      2,
    );
  });

  it('drags cloth by the vertex under the mouse', async () => {
    const {lens} = await studio.show([
      {
        name: 'sheet',
        rotation: {euler_degrees: [90, 0, 0]},
        shape: {grid: {resolution: 5}},
        cloth: {},
      },
    ]);
    await drag(lens, [0.02, 0.01, 0], [1.02, 1.01, 0], async () => {
      const [x, y] = floats((await nodes())[0].drawables[0].kind.value.vertices.positions).subarray(
        36,
      );
      return Math.hypot(x - 1, y - 1) < 0.05;
    });
  });

  it('drags an IK target by its handle, in its parent’s space', async () => {
    const joints = [
      {name: 'base'},
      {name: 'elbow', parent: 'base', offset: [0.1, 1, 0]},
      {name: 'tip', parent: 'elbow', offset: [0, 1, 0]},
    ];
    const {lens} = await studio.show([
      {name: 'arm', skeleton: {joints}, ik: [{effector: 'tip', target: 'goal'}]},
      {name: 'frame', position: [-2, 0, 0], rotation: {euler_degrees: [0, 0, 90]}, scale: 2},
      {name: 'goal', parent: 'frame', position: [0.5, -1, 0]},
    ]);
    await studio.page.keyboard.press('h');
    await drag(lens, [0, 1, 0], [1, -1, 0], async () => {
      const [x, y] = floats((await nodes())[0].drawables[0].kind.value.jointMatrices).subarray(33);
      return Math.hypot(x - 1, y + 1) < 0.04;
    });
  });

  it('inspects a clicked node, edits it live and plots its signals', async () => {
    const {page} = studio;
    await page.setViewportSize({width: 1000, height: 600});
    await studio.show([ball({rigid: {velocity: [0, 1, 0]}})]);
    await page.locator('#picture').click();
    await waitForText('#inspected', 'a ball');
    await page.getByLabel('position x', {exact: true}).fill('-1.25');
    await page.keyboard.press('Enter');
    await until(async () => (await nodes())[0].position[0] === -1.25);
    await page.getByLabel('material.color', {exact: true}).fill('#00ff00');
    await until(async () => (await studio.shoot()).blob('green').area > 1000);
    for (const height of ['0.5000', '1.000']) {
      await studio.step(0.5);
      await waitForText(
        '[data-signal=height]',
        new RegExp(`^height${height.replace(/\.?0+$/, '')}`),
      );
    }
    const points = await page.locator('[data-signal=height] polyline').getAttribute('points');
    const pairs = points.split(' ').map(pair => pair.split(',').map(Number));
    assert.ok(pairs.length >= 3);
    for (const [across, down] of pairs) assertNear(across + down, 1, 1e-3, 'a steady rise');
    await page.getByLabel('material.roughness', {exact: true}).fill('7');
    await page.keyboard.press('Enter');
    await waitForText('#notices', /roughness.*7/);
  });

  it('lists nodes under their parents, and folds them', async () => {
    await studio.page.setViewportSize({width: 800, height: 400});
    await studio.show([{name: 'leaf', parent: 'trunk'}, {name: 'stone'}, {name: 'trunk'}]);
    const names = () => studio.page.locator('#nodes .name').allTextContents();
    assert.deepEqual(await names(), ['stone', 'trunk', 'leaf']);
    await button('What trunk carries').click();
    assert.deepEqual(await names(), ['stone', 'trunk']);
  });

  it('marks contacts, paths and velocities', async () => {
    const grey = {color: [0.5, 0.5, 0.5]};
    await studio.create('test', {
      nodes: [
        {name: 'floor', position: [0, -1, 0], shape: {plane: {}}, collider: {friction: 0}},
        ball({position: [-1.5, -0.7, 0], material: grey, rigid: {velocity: [4, 0, 0]}}),
      ],
    });
    await studio.open(FROM_THE_FRONT);
    await studio.shoot();
    for (const key of 'kpv') await studio.page.keyboard.press(key);
    for (let i = 0; i < 2; ++i) {
      await studio.shoot();
      await studio.step(0.25);
    }
    await until(async () => (await studio.shoot()).blob('red').area > 20);
    const shot = await studio.shoot();
    const [red, yellow, blue] = ['red', 'yellow', 'blue'].map(hue => shot.blob(hue));
    const across = x =>
      shot.width / 2 + (x * shot.height) / (12 * Math.tan((17.5 * Math.PI) / 180));
    assertNear(red.x, across(0.5), 3, 'the contact');
    assert.ok(yellow.x > across(0.8) && yellow.x < across(1.3), 'the arrow points ahead');
    assert.ok(blue.x < across(0.4), 'the path lies behind');
  });

  it('shares a link that only views', async () => {
    const {port} = new URL(studio.server.web);
    process.env.KINEMA_TOKEN = 'owner';
    await studio.server.stop();
    await studio.startServer(Number(port), ['--token', 'owner']);
    await studio.create('test', {nodes: [ball({rigid: {}})]});
    await studio.page.goto(`${studio.server.web}?session=test#token=owner`);
    await studio.shoot();
    await studio.page.keyboard.press('u');
    await waitForText('#share-note', 'cannot change it');
    const guest = await studio.newPage();
    await guest.goto(await studio.page.getByLabel('The link').inputValue());
    await waitForText('.badge:visible', 'View only', guest);
    assert.ok((await studio.shoot(guest)).blob('red').area > 1000);
    await guest.keyboard.press('Space');
    await waitForText('#notices', 'may only view', guest);
  });
});
