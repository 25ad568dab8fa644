// Models: the viewer skins, morphs and textures them from poses alone.

import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {fileURLToPath} from 'node:url';

import {assertSkinningAgrees, deformedTriangles} from './support/deformed.mjs';
import {quartersPng, signGltf, tentacleGltf} from './support/models.mjs';
import {assertOutline, compareOutline} from './support/outline.mjs';
import {matt, PAINTS} from './support/screenshot.mjs';
import {useStudio} from './support/studio.mjs';

const FRONT_AND_SIDE = [[0, 0, 1], [1, 0.5, 0.2]]; // prettier-ignore
const AT_THE_TENTACLE = {eye: [-0.3, 1, 4.5], target: [-0.3, 1, 0]};

/** The hues at the sign's top left, top right, bottom left and bottom right. */
function quarters(shot, lens) {
  return [0.5, -0.5].flatMap(y => [-0.5, 0.5].map(x => shot.hue(lens.project([x, y, 0]))));
}

describe('models', () => {
  const studio = useStudio();
  const model = (text, rest) => {
    studio.write('model.gltf', text);
    return {name: 'model', model: {file: 'model.gltf'}, ...rest};
  };

  it('follow the server’s vertices through a clip and an edit, with eight influences', async () => {
    const node = model(tentacleGltf(), {material: matt('green'), play: {}});
    const {lens} = await studio.show([node], AT_THE_TENTACLE);
    let before = lens.coverTriangles(await deformedTriangles(studio));
    const changes = [
      () => studio.step(0.4),
      () => studio.step(0.6),
      () => studio.set('model.model.morphs.wave', -1),
    ];
    for (const change of changes) {
      await change();
      const shot = await studio.shoot();
      const cover = lens.coverTriangles(await deformedTriangles(studio));
      assertOutline(shot, 'green', cover);
      assert.ok(compareOutline(shot, 'green', before).extra > 200, 'the poses are too alike');
      before = cover;
    }
  });

  it('agree with the server when turned, stretched and mirrored', async () => {
    const placed = {position: [3, 1, -2], rotation: {euler_degrees: [20, 40, 10]}};
    const node = model(tentacleGltf(), {...placed, scale: [-1.5, 1, 0.7], play: {}});
    await assertSkinningAgrees(studio, node, 0.8, FRONT_AND_SIDE);
  });

  it('are drawn for each agent of a crowd', async () => {
    const file = studio.copy(
      fileURLToPath(new URL('../../examples/assets/humanoid.glb', import.meta.url)),
    );
    const crowd = {count: 3, spacing: 1.2, character: {model: {file}}};
    const shape = {box: {size: [3.6, 0, 0]}};
    const node = {name: 'people', position: [0, -1, 0], shape, material: matt('red'), crowd};
    const {shot, lens} = await studio.show([node]);
    for (const x of [-1.2, 0, 1.2]) assert.equal(shot.hue(lens.project([x, 0.15, 0])), 'red');
    for (const x of [-0.6, 0.6]) assert.notEqual(shot.hue(lens.project([x, 0.15, 0])), 'red');
  });

  it('agree with the server for the running humanoid', async () => {
    const file = fileURLToPath(new URL('../../examples/assets/humanoid.glb', import.meta.url));
    const node = {model: {file: studio.copy(file)}, play: {clip: 'run'}};
    await assertSkinningAgrees(studio, node, 0.2, FRONT_AND_SIDE);
  });

  it('wear a texture the right way up, and carry it with the skin', async () => {
    const {shot, lens} = await studio.show([model(signGltf())]);
    assert.deepEqual(quarters(shot, lens), ['red', 'green', 'blue', 'yellow']);
    await studio.set('model/pin.rotation', 0, 0, Math.SQRT1_2, Math.SQRT1_2);
    assert.deepEqual(quarters(await studio.shoot(), lens), ['green', 'yellow', 'red', 'blue']);
  });

  it('keep their fronts when mirrored, and show backs only if double-sided', async () => {
    const {shot, lens} = await studio.show([model(signGltf(), {scale: [-1, 1, 1]})]);
    assert.deepEqual(quarters(shot, lens), ['green', 'red', 'yellow', 'blue']);
    await studio.set('model.rotation', 0, 1, 0, 0);
    assert.deepEqual(quarters(await studio.shoot(), lens), Array(4).fill('grey'));

    await studio.kinema.deleteSession({session: studio.name});
    const sheet = signGltf({material: {doubleSided: true}});
    const back = await studio.show([model(sheet, {rotation: [0, 1, 0, 0]})]);
    assert.deepEqual(quarters(back.shot, lens), ['green', 'red', 'yellow', 'blue']);
  });

  it('multiply the texture by vertex colours', async () => {
    const {shot, lens} = await studio.show([model(signGltf({colors: Array(4).fill(PAINTS.red)}))]);
    assert.deepEqual(quarters(shot, lens), ['red', 'grey', 'grey', 'red']);
  });

  it('are drawn without a damaged texture, which is reported', async () => {
    // The server checks an image's two ends, and leaves its pixels to the client.
    const image = quartersPng();
    image.fill(0xff, image.indexOf('IDAT') + 4, image.indexOf('IEND') - 4);
    const {shot, lens} = await studio.show([model(signGltf({image: image}))]);
    assert.match(await studio.page.getByRole('alert').textContent(), /texture is damaged/);
    assert.ok(shot.brightness(lens.project([0.5, -0.5, 0])) > 128);
  });

  it('show their bones through the mesh on request', async () => {
    const node = model(tentacleGltf(), {material: matt('blue')});
    const {shot, lens} = await studio.show([node], AT_THE_TENTACLE);
    const onBone = lens.project([0, 1.05, 0]);
    assert.equal(shot.hue(onBone), 'blue');
    await studio.page.getByText('Overlays').click();
    await studio.page.getByRole('button', {name: 'Skeletons'}).click();
    const overlaid = await studio.shoot();
    assert.notEqual(overlaid.hue(onBone), 'blue');
    assert.equal(overlaid.hue(lens.project([0.1, 1.05, 0])), 'blue');
  });
});
