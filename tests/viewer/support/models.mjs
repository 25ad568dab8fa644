// Small glTF files, written for the tests.

import {PNG} from './packages.mjs';
import {PAINTS} from './screenshot.mjs';

const COMPONENT_TYPES = {Float32Array: 5126, Uint16Array: 5123};
const TYPES = {1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4'};
const NEAREST = 9728;

function dataUri(type, bytes) {
  return `data:${type};base64,${Buffer.from(bytes).toString('base64')}`;
}

/** Red and green above, blue and yellow below. */
export function quartersPng() {
  const png = new PNG({width: 32, height: 32});
  for (let i = 0; i < 32 * 32; ++i) {
    const paint = Object.values(PAINTS)[2 * Math.floor(i / (32 * 16)) + Math.floor((i % 32) / 16)];
    png.data.set([...paint.map(part => 255 * part), 255], 4 * i);
  }
  return PNG.sync.write(png);
}

class Gltf {
  json = {asset: {version: '2.0'}, scene: 0, buffers: [], bufferViews: [], accessors: []};

  /** `rows` holds a number or a list of them for each element. */
  accessor(rows, Type = Float32Array) {
    const {buffers, bufferViews, accessors} = this.json;
    const elements = rows.map(row => [row].flat());
    const {buffer, byteLength} = Type.from(elements.flat());
    const extreme = pick => elements[0].map((_, i) => pick(...elements.map(row => row[i])));
    buffers.push({byteLength, uri: dataUri('application/octet-stream', buffer)});
    bufferViews.push({buffer: buffers.length - 1, byteLength});
    accessors.push({
      bufferView: bufferViews.length - 1,
      componentType: COMPONENT_TYPES[Type.name],
      type: TYPES[elements[0].length],
      count: elements.length,
      min: extreme(Math.min),
      max: extreme(Math.max),
    });
    return accessors.length - 1;
  }

  /** Each of `moves` is [node, path, values at 0 and 1 s]. */
  animation(moves) {
    const input = this.accessor([0, 1]);
    return {
      samplers: moves.map(([, , values]) => ({input, output: this.accessor(values)})),
      channels: moves.map(([node, path], sampler) => ({sampler, target: {node, path}})),
    };
  }

  text(rest) {
    return JSON.stringify({...this.json, ...rest});
  }
}

/** A square from -1 to 1 that faces +Z and wears `image`, skinned to the joint `pin`. */
export function signGltf({image = quartersPng(), material = {}, colors} = {}) {
  const gltf = new Gltf();
  const uvs = [[0, 1], [1, 1], [1, 0], [0, 0]]; // prettier-ignore
  const attributes = {
    POSITION: gltf.accessor(uvs.map(([u, v]) => [2 * u - 1, 1 - 2 * v, 0])),
    TEXCOORD_0: gltf.accessor(uvs),
    JOINTS_0: gltf.accessor(Array(4).fill([0, 0, 0, 0]), Uint16Array),
    WEIGHTS_0: gltf.accessor(Array(4).fill([1, 0, 0, 0])),
    COLOR_0: colors && gltf.accessor(colors),
  };
  const indices = gltf.accessor([0, 1, 2, 0, 2, 3], Uint16Array);
  return gltf.text({
    scenes: [{nodes: [0, 1]}],
    nodes: [{name: 'board', mesh: 0, skin: 0}, {name: 'pin'}],
    skins: [{joints: [1]}],
    meshes: [{primitives: [{attributes, indices, material: 0}]}],
    materials: [
      {pbrMetallicRoughness: {baseColorTexture: {index: 0}, metallicFactor: 0}, ...material},
    ],
    textures: [{source: 0, sampler: 0}],
    samplers: [{magFilter: NEAREST}],
    images: [{uri: dataUri('image/png', image)}],
  });
}

/**
 * A closed tube up Y, with all eight joints of a chain bearing on each vertex. Over a second its
 * clip curls the chain, and swells the tube by the first of two morph targets.
 */
export function tentacleGltf() {
  const [JOINTS, RINGS, SIDES, BONE] = [8, 17, 8, 0.25];
  const gltf = new Gltf();
  const joints = [...Array(JOINTS).keys()];
  const points = Array.from({length: RINGS * SIDES}, (_, i) => {
    const [ring, angle] = [Math.floor(i / SIDES), (2 * Math.PI * i) / SIDES];
    const radius = ring === 0 || ring === RINGS - 1 ? 0 : 0.15;
    return [radius * Math.sin(angle), (ring * BONE) / 2, radius * Math.cos(angle)];
  });
  const weights = points.map(([, y]) => {
    const pulls = joints.map(joint => 1 / (0.5 + Math.abs(y - BONE * joint)));
    return pulls.map(pull => pull / pulls.reduce((sum, one) => sum + one));
  });
  const attributes = {POSITION: gltf.accessor(points)};
  for (const set of [0, 1]) {
    const four = row => row.slice(4 * set, 4 * set + 4);
    attributes[`JOINTS_${set}`] = gltf.accessor(
      Array(points.length).fill(four(joints)),
      Uint16Array,
    );
    attributes[`WEIGHTS_${set}`] = gltf.accessor(weights.map(four));
  }
  const corners = points.slice(SIDES).flatMap((_, i) => {
    const next = i - (i % SIDES) + ((i + 1) % SIDES);
    return [i, next, next + SIDES, i, next + SIDES, i + SIDES];
  });
  const targets = [([x, y, z]) => [x * y, 0, z * y], ([, y]) => [0.3 * Math.sin(3 * y), 0, 0]].map(
    move => ({POSITION: gltf.accessor(points.map(move))}),
  );
  const unbind = joint => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -BONE * joint, 0, 1];
  const curl = [0, 0.2].map(half => [0, 0, Math.sin(half), Math.cos(half)]);
  return gltf.text({
    scenes: [{nodes: [0, JOINTS]}],
    nodes: [
      ...joints.map(joint => ({
        name: `joint${joint}`,
        translation: [0, joint > 0 ? BONE : 0, 0],
        children: joint + 1 < JOINTS ? [joint + 1] : undefined,
      })),
      {name: 'skin', mesh: 0, skin: 0},
    ],
    skins: [{joints, inverseBindMatrices: gltf.accessor(joints.map(unbind))}],
    meshes: [
      {
        primitives: [{attributes, targets, indices: gltf.accessor(corners, Uint16Array)}],
        extras: {targetNames: ['swell', 'wave']},
      },
    ],
    animations: [
      gltf.animation([
        ...joints.slice(1).map(joint => [joint, 'rotation', curl]),
        [JOINTS, 'weights', [0, 0, 1, 0]],
      ]),
    ],
  });
}
