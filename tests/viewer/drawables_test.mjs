// Each drawable, from a scene to the pixels that it should cover.

import assert from 'node:assert/strict';
import {describe, it} from 'node:test';

import {quartersPng} from './support/models.mjs';
import {assertOutline} from './support/outline.mjs';
import {Euler, Matrix4, Quaternion, Vector3} from './support/packages.mjs';
import {assertNear, matt, PAINTS} from './support/screenshot.mjs';
import {useStudio} from './support/studio.mjs';

const FROM_ABOVE = {eye: [0, 5, 4], target: [0, 0, 0]};

// Each is the distance from a point to a solid, or less.
const ball = radius => p => p.length() - radius;
const box = size => p => Math.max(...[...p].map((part, i) => Math.abs(part) - size[i] / 2));
const cylinder = (radius, length) => p =>
  Math.max(Math.hypot(p.x, p.z) - radius, Math.abs(p.y) - length / 2);
const rod = (from, to, radius) => {
  const [start, along] = [new Vector3(...from), new Vector3(...to).sub(new Vector3(...from))];
  return p => {
    const offset = p.clone().sub(start);
    const share = Math.min(1, Math.max(0, offset.dot(along) / along.lengthSq()));
    return offset.addScaledVector(along, -share).length() - radius;
  };
};
const moved = (solid, to) => p => solid(p.clone().sub(new Vector3(...to)));
const union = solids => p => Math.min(...solids.map(solid => solid(p)));

function matrixOf({position = [0, 0, 0], rotation, scale = [1, 1, 1]}) {
  const radians = (rotation?.euler_degrees ?? [0, 0, 0]).map(angle => (angle * Math.PI) / 180);
  const turn = new Quaternion().setFromEuler(new Euler(...radians));
  return new Matrix4().compose(new Vector3(...position), turn, new Vector3(...scale));
}

describe('drawables', () => {
  const studio = useStudio();

  it('primitives have their size, place, turn and scale', async () => {
    const rotation = {euler_degrees: [25, 40, 60]};
    const cases = [
      ['red', [-1.2, 0.9, 0], {sphere: {radius: 0.5}}, ball(0.5)],
      ['green', [1.2, 0.9, 0], {box: {size: [0.9, 0.5, 0.3]}}, box([0.9, 0.5, 0.3])],
      ['blue', [-1.2, -0.9, 0], {cylinder: {radius: 0.3, length: 1}}, cylinder(0.3, 1)],
      [
        'yellow',
        [1.2, -0.9, 0],
        {capsule: {radius: 0.2, length: 1}},
        rod([0, -0.5, 0], [0, 0.5, 0], 0.2),
      ],
    ];
    const nodes = cases.map(([hue, position, shape]) => {
      return {name: hue, position, rotation, scale: [1.3, 1, 0.8], shape, material: matt(hue)};
    });
    const {shot, lens} = await studio.show(nodes);
    cases.forEach(([hue, , , solid], i) => {
      assertOutline(shot, hue, lens.coverSolid(solid, matrixOf(nodes[i])));
    });
  });

  it('a volume fills its box, hides what is behind it and not what is before', async () => {
    const air = {
      name: 'air',
      rotation: {euler_degrees: [20, 30, 0]},
      shape: {box: {size: [2, 1.5, 1]}},
      material: matt('blue'),
      gas: {spacing: 0.1, opacity: 300},
    };
    const fog = {name: 'fog', shape: {box: {size: 9}}, gas_source: {smoke: 1}};
    const marble = (hue, position) => {
      return {name: hue, position, shape: {sphere: {radius: 0.2}}, material: matt(hue)};
    };
    const {lens} = await studio.show([air, fog]);
    await studio.step(0.02);
    const whole = await studio.shoot();
    assertOutline(whole, 'blue', lens.coverSolid(box([2, 1.5, 1]), matrixOf(air)));

    await studio.tidy();
    studio.page = await studio.newPage();
    await studio.show([air, fog, marble('red', [0, 0, -2]), marble('green', [0.3, 0, 1.5])]);
    await studio.step(0.02);
    const shot = await studio.shoot();
    assert.equal(shot.blob('red').area, 0);
    assertOutline(shot, 'green', lens.coverSolid(moved(ball(0.2), [0.3, 0, 1.5])));
  });

  it('the colours of a mesh’s vertices stand in for its own', async () => {
    const sea = {
      name: 'sea',
      rotation: {euler_degrees: [90, 0, 0]},
      shape: {grid: {size: 2, resolution: 5}},
      material: matt('green'),
      water: {ocean: {wind_speed: 0}},
    };
    const {shot, lens} = await studio.show([sea]);
    assertOutline(shot, 'green', lens.coverSolid(box([2, 2, 0])));
  });

  it('a child is sheared by its parent’s uneven scale', async () => {
    const parent = {name: 'parent', scale: [2.5, 1, 1]};
    const child = {name: 'child', parent: 'parent', rotation: {euler_degrees: [0, 0, 30]}};
    const {shot, lens} = await studio.show([
      parent,
      {...child, shape: {box: {}}, material: matt('red')},
    ]);
    const sheared = matrixOf(parent).multiply(matrixOf(child));
    assertOutline(shot, 'red', lens.coverSolid(box([1, 1, 1]), sheared));
  });

  it('a shape that is scaled flat is still lit', async () => {
    const node = {name: 'card', scale: [2, 1, 0], shape: {box: {}}, material: matt('red')};
    const {shot, lens} = await studio.show([node]);
    assertOutline(shot, 'red', lens.coverSolid(box([2, 1, 0])));
  });

  it('a plane is a ground that takes shadows and hides what is under it', async () => {
    const sphere = {sphere: {radius: 0.5}};
    const {shot, lens} = await studio.show(
      [
        {name: 'ground', shape: {plane: {}}, material: matt('green')},
        {name: 'over', position: [0, 1.5, 0], shape: sphere, material: matt('red')},
        {name: 'under', position: [0, -0.6, 0], shape: sphere, material: matt('blue')},
      ],
      FROM_ABOVE,
    );
    assert.equal(shot.blob('blue').area, 0);
    assert.ok(shot.blob('green').area + shot.blob('red').area > 0.99 * shot.width * shot.height);
    await studio.set('over.visible', 0);
    const bare = await studio.shoot();
    assert.equal(bare.blob('red').area, 0);
    const shaded = [...shot.pixels()].filter(
      pixel => shot.hue(pixel) === 'green' && shot.rgb(pixel)[1] < 0.8 * bare.rgb(pixel)[1],
    );
    assert.ok(shaded.length > 500, `the shadow has ${shaded.length} pixels`);
    assert.deepEqual(shot.rgb(lens.project([-2, 0, 1])), bare.rgb(lens.project([-2, 0, 1])));
  });

  it('a hollow shape and a see-through one show what is inside', async () => {
    const inside = (name, x) => {
      return {name, position: [x, 0, 0], shape: {sphere: {radius: 0.3}}, material: matt(name)};
    };
    const shape = {box: {size: 1.5}};
    const {shot, lens} = await studio.show([
      {name: 'tank', position: [-1, 0, 0], shape, material: matt('blue'), collider: {hollow: true}},
      {name: 'glass', position: [1, 0, 0], shape, material: {color: [0, 0, 1, 0.25]}},
      inside('red', -1),
      inside('green', 1),
    ]);
    assertOutline(shot, 'red', lens.coverSolid(moved(ball(0.3), [-1, 0, 0])));
    assert.equal(shot.hue(lens.project([1, 0, 0])), 'green');
    for (const x of [-1, 1]) assert.equal(shot.hue(lens.project([x, 0.5, 0])), 'blue');
  });

  it('instances stand on their lattice, and one can be moved', async () => {
    const copies = {count: [4, 3, 1], spacing: 0.8};
    const node = {
      name: 'balls',
      position: [-1.2, -0.8, 0],
      shape: {sphere: {radius: 0.25}},
      copies,
    };
    const {shot, lens} = await studio.show([{...node, material: matt('red')}]);
    const balls = Array.from({length: 12}, (_, i) =>
      moved(ball(0.25), [-1.2 + 0.8 * (i % 4), -0.8 + 0.8 * Math.floor(i / 4), 0]),
    );
    assertOutline(shot, 'red', lens.coverSolid(union(balls)));
    await studio.set('balls[5].position.z', 100);
    assertOutline(
      await studio.shoot(),
      'red',
      lens.coverSolid(union(balls.filter((_, i) => i !== 5))),
    );
  });

  it('agents are drawn where they stand, in their own colours', async () => {
    const crowd = color => ({radius: 0.5, height: 1.5, height_variation: 0, colors: [color]});
    const {shot, lens} = await studio.show([
      {name: 'left', position: [-1, -1, 0], crowd: crowd(matt('red').color)},
      {name: 'right', position: [1, -1, 0], crowd: crowd(matt('green').color)},
    ]);
    assert.equal(shot.hue(lens.project([-1, 0, 0])), 'red');
    assert.equal(shot.hue(lens.project([1, 0, 0])), 'green');
  });

  it('a mesh is drawn from its vertices', async () => {
    const vertices = [[-1.5, -1, 0], [1, -1.2, 0.5], [0.2, 0, 0], [-0.5, 1.4, -1]]; // prettier-ignore
    const shape = {mesh: {vertices, triangles: [0, 1, 2, 0, 2, 3]}};
    const {shot, lens} = await studio.show([{name: 'mesh', shape, material: matt('green')}]);
    const [a, b, c, d] = vertices;
    assertOutline(shot, 'green', lens.coverTriangles([[a, b, c], [a, c, d]])); // prettier-ignore
  });

  it('a grid and a box wear a texture upright', async () => {
    studio.write('quarters.png', quartersPng());
    const material = {texture: 'quarters.png', roughness: 1};
    const rotation = {euler_degrees: [90, 0, 0]};
    const {shot, lens} = await studio.show([
      {name: 'grid', position: [-1, 0, 0], rotation, shape: {grid: {size: 1.6}}, material},
      {name: 'box', position: [1, 0, -0.8], shape: {box: {size: 1.6}}, material},
    ]);
    for (const middle of [-1, 1]) {
      const hueAt = (x, y) => shot.hue(lens.project([middle + x, y, 0]));
      const hues = [0.4, -0.4].flatMap(y => [hueAt(-0.4, y), hueAt(0.4, y)]);
      assert.deepEqual(hues, ['red', 'green', 'blue', 'yellow']);
    }
  });

  it('hair is drawn where it grows, and goes with its scalp', async () => {
    const hair = {strands: 8000, length: 1, length_variation: 0, gravity_scale: 0};
    const shape = {grid: {size: [1, 0.01]}};
    const {shot, lens} = await studio.show([{name: 'tuft', shape, hair, material: matt('red')}]);
    const assertAround = (picture, middle) => {
      const [found, expected] = [picture.blob('red'), lens.project(middle)];
      const side = expected.y - lens.project([middle[0], middle[1] + 1, 0]).y;
      assertNear(found.x, expected.x, 2, 'x');
      assertNear(found.y, expected.y, 2, 'y');
      assertNear(found.area, side ** 2, 0.1 * side ** 2, 'the area');
    };
    assertAround(shot, [0, 0.5, 0]);
    await studio.set('tuft.position', 1, -1, 0);
    await studio.step(1 / 60);
    assertAround(await studio.shoot(), [1, -0.5, 0]);
  });

  it('a curve is a tube with round ends and corners', async () => {
    const points = [[-2, -1, 0], [-0.5, 1.2, 0], [0.5, -1, 0.5], [2, -0.5, -1]]; // prettier-ignore
    const shape = {curve: {points, radius: 0.1}};
    const {shot, lens} = await studio.show([{name: 'wire', shape, material: matt('blue')}]);
    const rods = points.slice(1).map((point, i) => rod(points[i], point, 0.1));
    assertOutline(shot, 'blue', lens.coverSolid(union(rods)));
  });

  it('points are balls of their radius, which solids cut', async () => {
    const dot = (name, position, radius) => {
      return {name, position, material: matt(name), particles: {count: 1, radius}};
    };
    const {shot, lens} = await studio.show([
      dot('red', [-1, 1, 0], 0.2),
      dot('green', [1, 1, -2], 0.4),
      dot('yellow', [0, -0.5, -0.4], 0.5),
      {
        name: 'wall',
        position: [0, -0.5, 0],
        shape: {box: {size: [2, 1.4, 0]}},
        material: matt('blue'),
      },
    ]);
    assertOutline(shot, 'red', lens.coverSolid(moved(ball(0.2), [-1, 1, 0])));
    assertOutline(shot, 'green', lens.coverSolid(moved(ball(0.4), [1, 1, -2])));
    const cap = p => Math.max(moved(ball(0.5), [0, -0.5, -0.4])(p), -p.z);
    assertOutline(shot, 'yellow', lens.coverSolid(cap));
  });

  it('points cast shadows and take them', async () => {
    const particles = {count: 1, radius: 0.3};
    const {shot, lens} = await studio.show([
      {name: 'low', position: [0, -1, 0], material: matt('red'), particles},
      {name: 'high', position: [-0.7, 1, 1.1], particles: {count: 1, radius: 0.5}},
    ]);
    await studio.set('high.visible', 0);
    const top = lens.project([0, -0.8, 0.2]);
    const [shaded, lit] = [shot, await studio.shoot()].map(picture => picture.rgb(top)[0]);
    assert.ok(shaded < 0.85 * lit, `${shaded} in shade, ${lit} in the sun`);
  });

  it('points change colour and size over life, and go at its end', async () => {
    const {red, blue} = PAINTS;
    const particles = {
      count: 1,
      lifetime: 1,
      velocity: [1, 0, 0],
      radius: 0.2,
      size_over_life: [1, 2, 2],
      color_over_life: [red, blue, blue],
    };
    const {shot, lens} = await studio.show([{name: 'spark', material: {roughness: 1}, particles}]);
    assertOutline(shot, 'red', lens.coverSolid(ball(0.2)));
    await studio.step(0.75);
    assertOutline(await studio.shoot(), 'blue', lens.coverSolid(moved(ball(0.4), [0.75, 0, 0])));
    await studio.step(0.5);
    assert.equal((await studio.shoot()).blob('blue').area, 0);
  });

  it('points that outgrow their buffer are all drawn', async () => {
    const particles = {count: 1, bursts: [{time: 0.1, count: 20_000}], radius: 0.02};
    const shape = {box: {size: [2, 1, 0]}};
    const {lens} = await studio.show([{name: 'dust', shape, material: matt('red'), particles}]);
    await studio.step(0.2);
    assertOutline(await studio.shoot(), 'red', lens.coverSolid(box([2.02, 1.02, 0.02])));
  });

  it('a skeleton has a bone between each joint and its child', async () => {
    const joints = [
      {name: 'shoulder'},
      {name: 'elbow', parent: 'shoulder', offset: [1.5, 0, 0]},
      {name: 'hand', parent: 'elbow', offset: [1.5, 0, 0]},
    ];
    const node = {
      name: 'arm',
      position: [-1.5, -0.5, 0],
      skeleton: {joints},
      material: matt('red'),
    };
    const {shot, lens} = await studio.show([node]);
    const places = [[-1, -0.5, 0], [0.5, -0.5, 0], [1.5, -0.5, 0], [0, 0, 0], [0, 1, 0]]; // prettier-ignore
    const painted = picture => places.map(place => picture.hue(lens.project(place)) === 'red');
    assert.deepEqual(painted(shot), [true, true, true, false, false]);
    await studio.set('arm/elbow.rotation', 0, 0, Math.SQRT1_2, Math.SQRT1_2);
    assert.deepEqual(painted(await studio.shoot()), [true, false, false, true, true]);
  });

  it('edits that add, recolour and remove nodes show at once', async () => {
    const {lens} = await studio.show([{name: 'anchor'}]);
    const wire = {name: 'wire', shape: {curve: {points: [[-1, 0, 0], [1, 0, 0]], radius: 0.2}}}; // prettier-ignore
    await studio.edit('add', {text: {content: JSON.stringify({...wire, material: matt('red')})}});
    const added = (await studio.shoot()).blob('red');
    assertNear(added.x, lens.project([0, 0, 0]).x, 1, 'the wire’s middle');
    await studio.set('wire.material.color', ...PAINTS.green, 1);
    assertOutline(await studio.shoot(), 'green', lens.coverSolid(rod([-1, 0, 0], [1, 0, 0], 0.2)));
    await studio.edit('remove', {name: 'wire'});
    assert.equal((await studio.shoot()).blob('green').area, 0);
    assert.equal(await studio.page.getByRole('alert').textContent(), '');
  });
});
