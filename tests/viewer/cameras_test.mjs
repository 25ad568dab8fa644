// Cameras, lights and dual-quaternion skins, held to figures worked out without three.js.

import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {describe, it} from 'node:test';
import {fileURLToPath} from 'node:url';

import {deformedTriangles} from './support/deformed.mjs';
import {tentacleGltf} from './support/models.mjs';
import {assertOutline, compareOutline, Lens} from './support/outline.mjs';
import {assertNear, matt, Screenshot} from './support/screenshot.mjs';
import {useStudio} from './support/studio.mjs';

const SHEET = fileURLToPath(new URL('../../scripts/contact-sheet', import.meta.url));
const BLACK = [0, 0, 0];

/** A thin red square of side 0.5, at 1 along X and 0.5 up. */
const CARD = {
  name: 'card',
  position: [1, 0.5, 0],
  shape: {box: {size: [0.5, 0.5, 0.001]}},
  material: matt('red'),
};
const FRONT = {
  name: 'front',
  position: [0, 0, 4],
  camera: {center: [0, 0, 0], field_of_view_degrees: 40, aspect: 3},
};
const BACK = {
  name: 'back',
  position: [0, 0, -3],
  visible: false,
  camera: {field_of_view_degrees: 70, aspect: 1},
};

/** By similar triangles: pixels for each metre at `distance`, in a picture `height` high. */
function pinhole(height, fieldOfViewDegrees, distance) {
  return height / (2 * distance * Math.tan((fieldOfViewDegrees * Math.PI) / 360));
}

/** The card is at `right` and `up` metres from the middle of the picture. */
function assertCard(shot, scale, [right, up]) {
  const {x, y, area} = shot.blob('red');
  assertNear(x, shot.width / 2 + scale * right, 1, 'x');
  assertNear(y, shot.height / 2 - scale * up, 1, 'y');
  assertNear(Math.sqrt(area), 0.5 * scale, 1.5, 'the side');
}

/** Undoes sRGB, and the 0.04 that Khronos's neutral tone mapping takes from middling greys. */
function radiance(shot, pixel) {
  return ((shot.rgb(pixel)[1] / 255 + 0.055) / 1.055) ** 2.4 + 0.04;
}

describe('cameras and lights', () => {
  const studio = useStudio();

  it('project as a pinhole does, between black bars, and follow cuts', async () => {
    await studio.create('test', {nodes: [CARD, FRONT, BACK], cuts: [{time: 1, camera: 'back'}]});
    await studio.open();
    let shot = await studio.shoot();
    const {width, height} = shot;
    assertCard(shot, pinhole(width / 3, 40, 4), [1, 0.5]);
    const bar = (height - width / 3) / 2;
    assert.deepEqual(shot.rgb({x: 5, y: bar - 2}), BLACK);
    assert.notDeepEqual(shot.rgb({x: 5, y: bar + 2}), BLACK);

    await studio.set('front.camera.up', 1, 0, 0);
    assertCard(await studio.shoot(), pinhole(width / 3, 40, 4), [-0.5, 1]);
    await studio.set('front.camera.far', 3.9);
    assert.equal((await studio.shoot()).blob('red').area, 0);

    await studio.step(1);
    shot = await studio.shoot();
    assertCard(shot, pinhole(height, 70, 3), [-1, 0.5]);
    assert.deepEqual(shot.rgb({x: (width - height) / 2 - 2, y: 5}), BLACK);
    assert.notDeepEqual(shot.rgb({x: (width - height) / 2 + 2, y: 5}), BLACK);
  });

  it('give way to the orbit camera, which alone shows outlines', async () => {
    const lamp = {name: 'lamp', position: [-1, 0, 0], light: {color: [0, 1, 0], intensity: 0}};
    const {shot, lens} = await studio.show([CARD, FRONT, lamp]);
    const button = studio.page.getByRole('button', {name: 'Camera'});
    assert.equal(await button.getAttribute('aria-pressed'), 'false');
    assertNear(shot.blob('green').x, lens.project(lamp.position).x, 2, 'the outline');

    await button.click();
    const through = await studio.shoot();
    assert.equal(through.blob('green').area, 0);
    assert.deepEqual(through.rgb({x: 5, y: 5}), BLACK);
    await studio.page.keyboard.press('c');
    assert.deepEqual((await studio.shoot()).blob('green'), shot.blob('green'));
  });

  it('light a wall by the inverse square, and cast shadows by similar triangles', async () => {
    const white = {color: [1, 1, 1], roughness: 1};
    const wall = {name: 'wall', shape: {box: {size: [8, 8, 0.001]}}, material: white};
    const card = {...CARD, position: [0.5, 0.5, 1]};
    const ball = {
      name: 'ball',
      position: [-0.5, -0.5, 1],
      particles: {count: 1, radius: 0.15},
    };
    const eye = {name: 'eye', position: [0, 0, 6], camera: {center: [0, 0, 0]}};
    const at = {position: [0, 0, 2], visible: false};
    const center = [0, 0, 0];
    const lights = [
      {name: 'point', ...at, light: {intensity: 2}},
      {name: 'spot', ...at, light: {kind: 'spot', center, intensity: 2, cone_degrees: 46}},
      {name: 'sun', ...at, position: [-1, -1, 2], light: {kind: 'directional', center}},
    ];
    await studio.create('test', {gravity: [0, 0, 0], nodes: [wall, card, ball, eye, ...lights]});
    await studio.open();
    const alone = async name => {
      for (const light of lights) await studio.set(`${light.name}.visible`, +(light.name === name));
      const shot = await studio.shoot();
      const scale = pinhole(shot.height, 45, 6);
      return (x, y) => radiance(shot, {x: shot.width / 2 + scale * x, y: shot.height / 2 - scale * y}); // prettier-ignore
    };
    // The faint sky is taken away by comparing with a place in the card's shadow.
    for (const name of ['point', 'spot']) {
      const lit = await alone(name);
      const shade = lit(1.1, 1.1);
      assert.ok(shade < 0.1, `the ${name} light leaves ${shade} behind the card`);
      assertNear(lit(0, 0) - shade, 2 / 4, 0.04, `${name}: below it`);
      assertNear(lit(-1, 1) - shade, (2 * 2) / 6 ** 1.5, 0.04, `${name}: aside`);
      assertNear(lit(-1.05, -1.05), shade, 0.01, `${name}: behind the particle`);
      const beyondCone = lit(-2.3, 0) - shade;
      assertNear(beyondCone, name === 'spot' ? 0 : (2 * 2) / 9.29 ** 1.5, 0.03, `${name}: far out`);
    }
    await studio.set('sun.light.intensity', 0.5);
    const lit = await alone('sun');
    assertNear(lit(-1, 1) - lit(1.1, 1.1), (0.5 * 2) / Math.sqrt(6), 0.04, 'the sun');
    await studio.set('sun.light.shadows', 0);
    assertNear((await alone('sun'))(1.1, 1.1), lit(-1, 1), 0.01, 'without shadows');
  });

  it('skin by dual quaternions as the server does, with joints that scale', async () => {
    studio.write('model.gltf', tentacleGltf());
    const view = {eye: [0.3, 1, 5], target: [0.3, 1, 0]};
    const pose = [
      {joint: 'joint3', property: 'scale', formula: '1.5, 1.1, 1.3'},
      {joint: 'joint4', property: 'rotation.euler_degrees', formula: '0, 130, 40'},
    ];
    const covers = {};
    for (const skinning of ['linear', 'dual_quaternion']) {
      const model = {file: 'model.gltf', skinning};
      const node = {name: 'model', model, scale: [-1.2, 1, 1], material: matt('green')};
      const tracks = [...pose, {joint: 'joint0', property: 'scale.x', formula: '1 - 2 * t'}];
      await studio.create(skinning, {nodes: [{...node, tracks}]});
      covers[skinning] = await deformedTriangles(studio);
    }
    await studio.open(view);
    const shot = await studio.shoot();
    const lens = new Lens(view, shot);
    assertOutline(shot, 'green', lens.coverTriangles(covers.dual_quaternion));
    const {extra} = compareOutline(shot, 'green', lens.coverTriangles(covers.linear));
    assert.ok(extra > 200, 'the two kinds of skinning are too alike');

    // The root joint is now a mirror.
    await studio.step(1);
    const mirrored = lens.coverTriangles(await deformedTriangles(studio));
    assertOutline(await studio.shoot(), 'green', mirrored);
  });

  it('are used by a contact sheet, unless it is given a view', () => {
    const scene = studio.write('sheet.json', JSON.stringify({nodes: [CARD, FRONT]}));
    const output = join(studio.folder, 'sheet.png');
    const cardX = (...words) => {
      const all = [scene, '--frames', '1', '--size', '240x120', '-o', output, ...words];
      assert.equal(spawnSync(SHEET, all).status, 0);
      const sheet = new Screenshot(readFileSync(output));
      return sheet.blob('red').x - sheet.width / 2;
    };
    assertNear(cardX(), pinhole(80, 40, 4), 1, 'through the camera');
    assertNear(cardX('--view', 'front'), 0, 2, 'framed from the front');
  });
});
