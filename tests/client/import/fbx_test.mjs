// FBX files play as the format's formula for a node's transform says.

import assert from 'node:assert/strict';
import {mkdirSync} from 'node:fs';
import {describe, it} from 'node:test';

import {assertSamePoint, useDesk} from '../../pictures/desk.mjs';
import {PNG, Vector3} from '../../viewer/support/packages.mjs';
import {assertRefused, assertSamePoints, converted} from './checks.mjs';
import {fbxText, verticesOf, worldOf} from './fbx_model.mjs';

const TOLERANCE = 2e-5;
const TRIANGLE = [
  [0, 0, 0],
  [30, 0, 0],
  [0, 20, 5],
];
const fromCentimetres = point => point.toArray().map(part => part / 100);

/** Laid out as Mixamo's are: a prefix on each name, and pre-rotations. */
function dancer({prefix = 'mixamorig:', shin = 40, moving = true} = {}) {
  const bone = (name, parent, offset, preRotation, moves) => ({
    name: prefix + name,
    parent: parent && prefix + parent,
    rest: {'Lcl Translation': offset, PreRotation: preRotation},
    moves: moving ? moves : {},
  });
  const leg = (side, x) => [
    bone(`${side}Leg`, 'Hips', [x, -5, 0], [5, 0, 170], {'Lcl Rotation': t => [6 * x * t, 10, 0]}),
    bone(`${side}Foot`, `${side}Leg`, [0, shin, 0], [60, 0, 0], {
      'Lcl Rotation': t => [0, 40 * t, 0],
    }),
  ];
  return [
    bone('Hips', '', [0, 100, 0], [0, 20, 0], {
      'Lcl Translation': t => [50 * t, 100 - 20 * t * t, 0],
      'Lcl Rotation': t => [10, 200 * t, -15 * t],
    }),
    ...leg('Left', 10),
    ...leg('Right', -10),
  ];
}

function image(...rgba) {
  const png = new PNG({width: 1, height: 1});
  png.data.set(rgba);
  return PNG.sync.write(png);
}

describe('FBX', () => {
  const desk = useDesk();
  function assertPlays(file, nodes, toScene = fromCentimetres) {
    const frames = desk.frames(file, '--time', 1, '--every', 0.1);
    assert.equal(frames.length, 11);
    for (const {time, nodes: shown} of frames) {
      const [{joints, points}] = Object.values(shown);
      assert.deepEqual(Object.keys(joints).sort(), nodes.map(({name}) => name).sort());
      for (const {name} of nodes) {
        const truth = toScene(new Vector3().applyMatrix4(worldOf(nodes, name, time)));
        assertSamePoint(joints[name], truth, TOLERANCE, `${name} at ${time} s`);
      }
      const truth = nodes.flatMap(({name, mesh}) => (mesh ? verticesOf(nodes, name, time) : []));
      assertSamePoints(points ?? [], truth.map(toScene), TOLERANCE, `at ${time} s`);
    }
  }
  const body = {
    name: 'Body',
    rest: {'Lcl Translation': [0, 50, 10], 'Lcl Rotation': [0, 30, 0]},
    mesh: {
      vertices: TRIANGLE,
      bones: {
        'mixamorig:Hips': [1, 0.2, 0],
        'mixamorig:LeftLeg': [0, 0.2, 0.5],
        'mixamorig:LeftFoot': [0, 0.2, 0.5],
        'mixamorig:RightLeg': [0, 0.2, 0],
        'mixamorig:RightFoot': [0, 0.2, 0],
      },
      shapes: [
        {name: 'face.smile', vertex: 1, offset: [0, 9, 0], at: t => t, times: [0, 1]},
        {name: 'right.up', vertex: 0, offset: [0, 0, 4], at: t => 1 - t},
        {name: 'left.up', vertex: 0, offset: [0, 6, 0], at: t => t / 2},
        {name: 'blink', vertex: 2, offset: [7, 0, 0], at: t => t * t},
      ],
    },
  };

  it('plays a skin and its blend shapes in metres, with the moving take first', async () => {
    const nodes = [...dancer(), body];
    assertPlays(desk.write('Dance.FBX', fbxText(nodes, {take: 'Armature|dance'})), nodes);
    const {animations, meshes} = await converted(desk, 'Dance.FBX');
    assert.deepEqual(
      animations.map(({name}) => name),
      ['dance', 'still'],
    );
    assert.deepEqual(meshes[0].extras.targetNames, ['blink', 'smile', 'left.up', 'right.up']);
  });

  it('turns a Z-up file in inches, and folds an armature’s scale into lengths', async () => {
    const [hips, ...limbs] = dancer();
    const armature = {
      name: 'Armature',
      rest: {'Lcl Scaling': [0.5, 0.5, 0.5], 'Lcl Rotation': [90, 0, 0]},
    };
    const group = {name: 'Group', parent: 'Armature', rest: {'Lcl Translation': [3, 4, 5]}};
    const nodes = [
      armature,
      {...hips, parent: 'Armature'},
      ...limbs,
      group,
      {...body, parent: 'Group'},
    ];
    const settings = {UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1, UnitScaleFactor: 2.54};
    desk.write('a.fbx', fbxText(nodes, {settings}));
    assertPlays('a.fbx', nodes, ({x, y, z}) => [x, z, -y].map(part => part * 0.0254));
    for (const {scale} of (await converted(desk, 'a.fbx')).nodes)
      assert.deepEqual(scale, [1, 1, 1]);
  });

  it('follows pivots, offsets, post-rotations and geometric transforms', async () => {
    const mesh = {vertices: TRIANGLE};
    const nodes = [
      {
        name: 'door',
        mesh,
        rest: {
          'Lcl Translation': [10, 20, 30],
          RotationOffset: [1, 2, 3],
          RotationPivot: [40, 0, -10],
          PreRotation: [10, 20, 30],
          PostRotation: [-30, 5, 45],
          ScalingOffset: [4, 0, 1],
          ScalingPivot: [0, 15, 0],
          GeometricTranslation: [0, 8, 0],
          GeometricRotation: [0, 0, 40],
          GeometricScaling: [1, 2, -1],
        },
        moves: {
          'Lcl Rotation': t => [0, 120 * t, 30 * t],
          'Lcl Scaling': t => [1 + t, 1 + t, 1 + t],
        },
      },
      {
        name: 'handle',
        parent: 'door',
        mesh,
        rest: {'Lcl Translation': [25, 0, 0], PreRotation: [0, 0, 20], PostRotation: [50, 10, 0]},
        moves: {'Lcl Rotation': t => [70 * t, 0, 0]},
      },
    ];
    assertPlays(desk.write('a.fbx', fbxText(nodes)), nodes);
    await converted(desk, 'a.fbx');
  });

  it('plays a download without a skin, alone and on a character with other legs', () => {
    assertPlays(desk.write('clip.fbx', fbxText(dancer())), dancer());
    const other = {prefix: 'mixamorig7:', shin: 55};
    desk.write('other.fbx', fbxText(dancer({...other, moving: false})));
    const scene = desk.scene([{name: 'a', model: {file: 'other.fbx'}, play: {file: 'clip.fbx'}}]);
    assertPlays(scene, dancer(other));
  });

  it('takes textures from within the file or near it, and warns of the rest', async () => {
    const textured = textures => fbxText([{name: 'a', mesh: {vertices: TRIANGLE, textures}}]);
    async function pixel() {
      const {images, view} = await converted(desk, 'a.fbx');
      return [...PNG.sync.read(view(images[0].bufferView)).data];
    }
    const file = 'C:\\art\\maps\\skin.png';
    desk.write('a.fbx', textured({DiffuseColor: {file, content: image(9, 8, 7, 255)}}));
    assert.deepEqual(await pixel(), [9, 8, 7, 255]);
    const {meshes, floats} = await converted(desk, 'a.fbx');
    assert.deepEqual(floats(meshes[0].primitives[0].attributes.TEXCOORD_0).slice(2, 4), [1, 0.75]);

    desk.write('a.fbx', textured({DiffuseColor: {file}}));
    const {stdout, stderr} = desk.run('check', 'a.fbx');
    assert.match(stdout, /1 warning/);
    assert.match(stderr, /a\.fbx: the texture "skin\.png" is left out/);
    mkdirSync(desk.path('maps'));
    desk.write('maps/Skin.PNG', image(1, 2, 3, 255));
    assert.deepEqual(await pixel(), [1, 2, 3, 255]);

    const tgaOfOneGrey = [0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 8, 0, 77];
    desk.write('holes.tga', Buffer.from(tgaOfOneGrey));
    desk.write('a.fbx', textured({DiffuseColor: {file}, TransparentColor: {file: 'holes.tga'}}));
    assert.deepEqual(await pixel(), [1, 2, 3, 77]);
  });

  it('embeds no file that is not an image, and none by its absolute path', async () => {
    mkdirSync(desk.path('in'));
    desk.write('in/notes.txt', 'private');
    desk.write('private.png', image(1, 2, 3, 255));
    for (const file of ['notes.txt', desk.path('private.png')]) {
      const mesh = {vertices: TRIANGLE, textures: {DiffuseColor: {file}}};
      desk.write('in/a.fbx', fbxText([{name: 'a', mesh}]));
      const {images, warnings} = await converted(desk, 'in/a.fbx');
      assert.equal(images, undefined);
      assert.match(warnings, /is left out/);
    }
  });

  it('says what is wrong with a broken file', () => {
    const text = fbxText([...dancer(), body]);
    for (const [content, pattern] of [
      ['', /is empty/],
      ['version https://git-lfs.github.com/spec/v1\n', /git lfs pull/],
      ['<html>Please sign in</html>', /damaged, or not a \.fbx file/],
      [text.slice(0, text.length / 2), /damaged/],
      [text.replace('7400', '6100'), /FBX 6 or older/],
      [fbxText([]), /no meshes and no joints/],
      [text.replace('a: 0,0,0,30', 'a: 0,0,0,1e60'), /not a finite number/],
    ]) {
      assertRefused(desk, desk.write('a.fbx', content), pattern);
    }
  });
});
