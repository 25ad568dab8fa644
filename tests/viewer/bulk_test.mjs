// What is drawn by a stand-in: liquids as metaballs, and throngs as impostors.

import assert from 'node:assert/strict';
import {describe, it} from 'node:test';

import {assertNear, matt} from './support/screenshot.mjs';
import {useStudio} from './support/studio.mjs';

describe('things in bulk', () => {
  const studio = useStudio();

  it('melts a liquid into one smooth surface, which solids hide', async () => {
    const {shot, lens} = await studio.show([
      {
        name: 'paint',
        shape: {box: {size: [2, 2, 0.4]}},
        material: matt('green'),
        liquid: {spacing: 0.1},
      },
      {
        name: 'front',
        position: [0.6, 0.6, 1],
        shape: {sphere: {radius: 0.2}},
        material: matt('red'),
      },
      {
        name: 'behind',
        position: [-0.6, 0.6, -1],
        shape: {sphere: {radius: 0.2}},
        material: matt('blue'),
      },
    ]);
    const roughness = picture => {
      const region = {
        left: picture.width / 2 - 30,
        top: Math.round(picture.height / 2) + 10,
        width: 60,
        height: 12,
      };
      const row = [...picture.pixels(region)].map(pixel => picture.rgb(pixel)[1]);
      return Math.max(...row) - Math.min(...row);
    };
    const side = 2 * (lens.project([1, 0, 0.2]).x - shot.width / 2);
    assertNear((shot.blob('green').area + shot.blob('red').area) / side ** 2, 1, 0.08, 'its area');
    assert.deepEqual([shot.blob('red').area > 300, shot.blob('blue').area], [true, 0]);
    assert.ok(roughness(shot) < 12, `it varies by ${roughness(shot)}`);

    const shownAs = async way => {
      await studio.page.getByLabel('Liquids').selectOption(way);
      // A new stream brings the next revision.
      await studio.set('front.position.z', 1);
      return studio.shoot();
    };
    const grains = roughness(await shownAs('particles'));
    assert.ok(grains > 40, `particles vary by ${grains}`);
    assertNear((await shownAs('mesh')).blob('green').area / shot.blob('green').area, 1, 0.12);
  });

  it('draws the far ones of 100,000 copies as impostors of the same shape', async () => {
    // The copies run from behind the eye to far before it, where a long lens sees only the last.
    const camera = {
      name: 'eye',
      position: [0, 50, 900],
      camera: {center: [0, 0, 0], field_of_view_degrees: 0.2, near: 800},
    };
    const post = {name: 'posts', shape: {box: {size: [0.6, 2, 0.6]}}, material: matt('red')};
    const areaOf = async node => {
      await studio.create('test', {nodes: [node, camera]});
      await studio.open();
      const {area} = (await studio.shoot()).blob('red');
      await studio.kinema.deleteSession({session: 'test'});
      return area;
    };
    const whole = await areaOf(post);
    assert.ok(whole > 5000);
    const copies = {count: [1, 1, 100_000], spacing: 0.01};
    const column = await areaOf({...post, copies});
    // The lens looks down on them, so those before the last fill the picture below it.
    const height = (await studio.page.locator('#picture').boundingBox()).height;
    const perMetre = height / (2 * 901.4 * Math.tan((0.1 * Math.PI) / 180));
    assertNear(column / (0.6 * perMetre * (height / 2 + perMetre)), 1, 0.3, 'the impostors');
  });
});
