// Holds the viewer's GPU skinning against the vertices that the server deforms.

import {floats} from '../../../client/viewer/src/service/packed.ts';
import {assertOutline, Lens} from './outline.mjs';
import {Vector3} from './packages.mjs';
import {matt} from './screenshot.mjs';

/** The triangles of the session's first node, as the server has deformed them. */
export async function deformedTriangles({kinema, name}) {
  const {frame} = await kinema.getSession({session: name, frame: {vertices: true}});
  const resource = wanted => frame.resources.find(({id}) => id === wanted).kind.value;
  const skeleton = frame.nodes[0].drawables[0].kind.value;
  const positions = floats(skeleton.vertices.positions);
  let start = 0;
  return resource(skeleton.rig).parts.flatMap(part => {
    const geometry = resource(part.geometry);
    const corners = geometry.triangles.map(i => positions.subarray(start + 3 * i).slice(0, 3));
    start += floats(geometry.positions).length;
    return Array.from({length: corners.length / 3}, (_, i) => corners.slice(3 * i, 3 * i + 3));
  });
}

function viewOf(triangles, direction) {
  const [low, high] = [Infinity, -Infinity].map(far => new Vector3().setScalar(far));
  for (const corner of triangles.flat()) {
    low.min(new Vector3(...corner));
    high.max(new Vector3(...corner));
  }
  const target = low.clone().lerp(high, 0.5);
  const eye = new Vector3(...direction).setLength(1.7 * low.distanceTo(high)).add(target);
  return {eye: [...eye], target: [...target]};
}

/** Paints `node` green, plays it for `seconds`, and compares outlines from each direction. */
export async function assertSkinningAgrees(studio, node, seconds, directions) {
  await studio.create('test', {nodes: [{name: 'model', material: matt('green'), ...node}]});
  await studio.step(seconds);
  const triangles = await deformedTriangles(studio);
  for (const direction of directions) {
    const view = viewOf(triangles, direction);
    await studio.open(view);
    const shot = await studio.shoot();
    assertOutline(shot, 'green', new Lens(view, shot).coverTriangles(triangles));
  }
}
