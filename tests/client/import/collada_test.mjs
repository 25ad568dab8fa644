// COLLADA files: units, axes, names, and animations that play together.

import assert from 'node:assert/strict';
import {describe, it} from 'node:test';

import {assertSamePoint, useDesk} from '../../pictures/desk.mjs';
import {assertRefused, assertSamePoints, converted} from './checks.mjs';

function source(id, numbers, names) {
  const params = names.map(name => `<param name="${name}" type="float"/>`).join('');
  return `<source id="${id}">
    <float_array id="${id}-all" count="${numbers.length}">${numbers.join(' ')}</float_array>
    <technique_common>
      <accessor source="#${id}-all" count="${numbers.length / names.length}" stride="${names.length}">${params}</accessor>
    </technique_common></source>`;
}

function animation(id, target, end, value) {
  return `<animation id="${id}">${source(`${id}-t`, [0, end], ['TIME'])}${source(`${id}-v`, [0, value], ['X'])}
    <sampler id="${id}-s">
      <input semantic="INPUT" source="#${id}-t"/><input semantic="OUTPUT" source="#${id}-v"/>
    </sampler><channel source="#${id}-s" target="${target}"/></animation>`;
}

/** In centimetres with Z up: a cart slides along Y for 1 s, and its arm turns for 2 s. */
function crane(libraries = '') {
  return `<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
  <asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
  <library_geometries><geometry id="flag"><mesh>
    ${source('corners', [100, 0, 0, 100, 0, 50, 0, 0, 50, 0, 0, 0], ['X', 'Y', 'Z'])}
    <vertices id="v"><input semantic="POSITION" source="#corners"/></vertices>
    <polylist count="1">
      <input semantic="VERTEX" source="#v" offset="0"/><vcount>4</vcount><p>0 1 2 3</p>
    </polylist></mesh></geometry></library_geometries>
  <library_animations>
    ${animation('slide', 'id1/place.Y', 1, 300)}${animation('swing', 'id2/turn.ANGLE', 2, 90)}
  </library_animations>${libraries}
  <library_visual_scenes><visual_scene id="scene">
    <node id="id1" name="cart"><translate sid="place">0 0 0</translate>
      <node id="id2" name="arm">
        <translate>0 0 200</translate><rotate sid="turn">0 0 1 0</rotate>
        <instance_geometry url="#flag"/>
      </node>
    </node></visual_scene></library_visual_scenes>
  <scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>`;
}

describe('COLLADA', () => {
  const desk = useDesk();

  it('plays all its animations as one clip, in metres with Y up', async () => {
    const frames = desk.frames(desk.write('crane.DAE', crane()), '--time', 2, '--every', 0.25);
    assert.equal(frames.length, 9);
    for (const {time, nodes} of frames) {
      const {joints, points} = nodes.crane;
      const [z, angle] = [-3 * Math.min(time, 1), (Math.PI / 4) * time];
      assert.deepEqual(Object.keys(joints), ['cart', 'arm']);
      assertSamePoint(joints.arm, [0, 2, z], 1e-5, `the arm at ${time} s`);
      const corners = [2, 2.5].flatMap(y => [
        [0, y, z],
        [Math.cos(angle), y, z - Math.sin(angle)],
      ]);
      assert.equal(points.length, 4);
      assertSamePoints(points, corners, 1e-4, `at ${time} s`);
    }
    const {animations} = await converted(desk, 'crane.DAE');
    assert.deepEqual(
      animations.map(({name}) => name),
      ['crane'],
    );
  });

  it('keeps its own axes as the mesh of a robot', () => {
    const robot = `<robot name="r"><link name="base"><visual><geometry>
      <mesh filename="package://r/a.dae" scale="1 1 2"/></geometry></visual></link></robot>`;
    for (const up of ['X_UP', 'Y_UP', 'Z_UP']) {
      desk.write('a.dae', crane().replace('Z_UP', up));
      const {points} = desk.frames(desk.write('r.urdf', robot), '--steps', 0)[0].nodes.r;
      // The robot's Z is the scene's Y.
      const corners = [4, 5].flatMap(y => [0, 1].map(x => [x, y, 0]));
      assertSamePoints(points, corners, 1e-5, up);
    }
  });

  it('says that the clips that it declares play together', async () => {
    const clips = ['slide', 'swing'].map(
      name =>
        `<animation_clip name="${name}"><instance_animation url="#${name}"/></animation_clip>`,
    );
    desk.write(
      'a.dae',
      crane(`<library_animation_clips>${clips.join('')}</library_animation_clips>`),
    );
    const {warnings} = await converted(desk, 'a.dae');
    assert.match(warnings, /its 2 animation clips are not kept apart/);
    const {joints, points} = desk.frames('a.dae', '--time', 2)[0].nodes.a;
    assertSamePoint(joints.arm, [0, 2, -3], 1e-5, 'the arm');
    assert.ok(points.some(([, , z]) => Math.abs(z + 4) < 1e-4));
  });

  it('shows the base mesh of a morph, and says so', async () => {
    const morph = `<library_controllers><controller id="waving"><morph source="#flag">
      <targets/></morph></controller></library_controllers>`;
    desk.write(
      'a.dae',
      crane(morph).replace('instance_geometry url="#flag"', 'instance_controller url="#waving"'),
    );
    assert.match((await converted(desk, 'a.dae')).warnings, /blend shapes are left out/);
    assert.equal(desk.frames('a.dae', '--steps', 0)[0].nodes.a.points.length, 4);
  });

  it('reads a colour with space around it', async () => {
    const paint = `<library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert>
        <diffuse><color>
          1 0.5 0 1
        </color></diffuse></lambert></technique></profile_COMMON></effect></library_effects>
      <library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>`;
    const binding = `<instance_geometry url="#flag"><bind_material><technique_common>
      <instance_material symbol="s" target="#m"/></technique_common></bind_material></instance_geometry>`;
    const text = crane(paint)
      .replace('<instance_geometry url="#flag"/>', binding)
      .replace('<polylist', '<polylist material="s"');
    const {materials} = await converted(desk, desk.write('a.dae', text));
    assertSamePoint(
      materials[0].pbrMetallicRoughness.baseColorFactor,
      [1, 0.21404, 0, 1],
      1e-5,
      'the linear colour',
    );
  });

  it('says where a broken file breaks', () => {
    assertRefused(desk, desk.write('a.dae', crane().slice(0, 300)), /XML .* line \d+/);
    assertRefused(desk, desk.write('a.dae', crane().replace('0 1 2 3', '0 1 2 9')), /damaged/);
    assertRefused(desk, desk.write('a.dae', Buffer.from(`\ufeff${crane()}`, 'utf16le')), /UTF-16/);
  });
});
