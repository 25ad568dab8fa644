// Skinning on the GPU, linear or by dual quaternions. Weights come from a texture, so a vertex may
// have any number; three.js's own skinning stops at four.

import {Box3, DataTexture, FloatType, Matrix4, RGBAFormat, RGFormat, Vector3} from 'three';

import type {Rig, Skin} from '../../generated/kinema/v1/resource_pb';
import {floats} from '../service/packed';
import type {GeometryResource} from '../world/geometry_resource';
import {JointSplitter} from './dual_quaternions';
import {includePlaced, readAffine} from './placements';
import type {ShaderPatch} from './shader_patch';
import {MIRROR} from './surface';

/** The widest texture that WebGL 2 promises. */
const ROW = 2048;
const IDENTITY = new Matrix4();

const SKIN_GLSL = {
  head: `
    uniform highp sampler2D skinInfluences;
    uniform highp sampler2D skinMatrices;
    uniform int influencesPerVertex;

    vec4 entry(highp sampler2D table, int i) { return texelFetch(table, ivec2(i % ${ROW}, i / ${ROW}), 0); }

    mat4 blendJoints() {
      mat4 sum = mat4(0.0);
      for (int k = 0; k < influencesPerVertex; ++k) {
        vec2 influence = entry(skinInfluences, gl_VertexID * influencesPerVertex + k).xy;
        int i = 4 * int(influence.x);
        sum += influence.y * mat4(entry(skinMatrices, i), entry(skinMatrices, i + 1),
                                  entry(skinMatrices, i + 2), entry(skinMatrices, i + 3));
      }
      return sum;
    }`,
  after: {
    uv_vertex: 'mat4 skin = blendJoints();',
    skinnormal_vertex: 'objectNormal = objectNormal * inverse(mat3(skin));',
    skinning_vertex: 'transformed = (skin * vec4(transformed, 1.0)).xyz;',
  },
};

/** The matrices only stretch. After them come two entries for each joint: its rigid motion. */
const DUAL_SKIN_GLSL = {
  head: `${SKIN_GLSL.head}
    uniform int firstMotion;

    mat4 blendMotions() {
      int first = gl_VertexID * influencesPerVertex;
      vec2 heaviest = vec2(0.0);
      for (int k = 0; k < influencesPerVertex; ++k) {
        vec2 influence = entry(skinInfluences, first + k).xy;
        if (influence.y > heaviest.y) heaviest = influence;
      }
      vec4 pivot = entry(skinMatrices, firstMotion + 2 * int(heaviest.x));
      vec4 real = vec4(0.0), dual = vec4(0.0);
      for (int k = 0; k < influencesPerVertex; ++k) {
        vec2 influence = entry(skinInfluences, first + k).xy;
        int i = firstMotion + 2 * int(influence.x);
        vec4 turn = entry(skinMatrices, i);
        // q and -q are one rotation; the one nearer the pivot blends the short way round.
        float weight = dot(turn, pivot) < 0.0 ? -influence.y : influence.y;
        real += weight * turn;
        dual += weight * entry(skinMatrices, i + 1);
      }
      float factor = 2.0 / dot(real, real);
      mat3 spin = mat3(0.0, real.z, -real.y, -real.z, 0.0, real.x, real.y, -real.x, 0.0);
      mat4 motion = mat4(mat3(1.0) + factor * (real.w * spin + spin * spin));
      motion[3].xyz = factor * (real.w * dual.xyz - dual.w * real.xyz + spin * dual.xyz);
      return motion;
    }`,
  after: {...SKIN_GLSL.after, uv_vertex: 'mat4 skin = blendMotions() * blendJoints();'},
};

function makeTable(entries: number, channels: 2 | 4): {texture: DataTexture; data: Float32Array} {
  const width = Math.max(1, Math.min(entries, ROW));
  const height = Math.max(1, Math.ceil(entries / ROW));
  const data = new Float32Array(width * height * channels);
  const texture = new DataTexture(
    data,
    width,
    height,
    channels === 2 ? RGFormat : RGBAFormat,
    FloatType,
  );
  texture.needsUpdate = true;
  return {texture, data};
}

/** A skin's weights for one geometry. */
export class SkinWeights {
  readonly texture: DataTexture;
  /** For each joint that has a say, a box round its vertices in the mesh's space. */
  readonly jointBoxes = new Map<number, Box3>();

  constructor(geometry: GeometryResource) {
    const {influences, skinJoints, skinWeights, positions} = geometry.message;
    const weights = floats(skinWeights);
    const {texture, data} = makeTable(geometry.drawnVertexCount * influences, 2);
    this.texture = texture;
    for (let i = 0; i < geometry.drawnVertexCount * influences; ++i) {
      const source = geometry.sourceOf(Math.floor(i / influences)) * influences + (i % influences);
      data[2 * i] = skinJoints[source];
      data[2 * i + 1] = weights[source];
    }
    const points = floats(positions);
    const point = new Vector3();
    skinJoints.forEach((joint, i) => {
      if (weights[i] === 0) return;
      const box = this.jointBoxes.get(joint) ?? new Box3();
      this.jointBoxes.set(
        joint,
        box.expandByPoint(point.fromArray(points, 3 * Math.floor(i / influences))),
      );
    });
  }
}

/** One skinned mesh in its present pose. */
export class SkinPose {
  readonly patch: ShaderPatch;
  private readonly inverseBinds: Matrix4[];
  private readonly matrices: Matrix4[];
  private readonly splitter?: JointSplitter;
  private readonly table: {texture: DataTexture; data: Float32Array};
  private readonly weights: SkinWeights;

  constructor(
    rig: Rig,
    private readonly skin: Skin,
    geometry: GeometryResource,
    dualQuaternion: boolean,
  ) {
    const binds = floats(skin.inverseBindMatrices);
    this.inverseBinds = skin.joints.map((_, i) => readAffine(binds, i, new Matrix4()));
    this.matrices = skin.joints.map(() => new Matrix4());
    if (dualQuaternion) this.splitter = new JointSplitter(rig, skin, this.inverseBinds);
    this.table = makeTable((dualQuaternion ? 6 : 4) * skin.joints.length, 4);
    this.weights = geometry.skinWeights();
    this.patch = {
      name: dualQuaternion ? 'dual-skin' : 'skin',
      vertex: dualQuaternion ? DUAL_SKIN_GLSL : SKIN_GLSL,
      uniforms: {
        skinInfluences: {value: this.weights.texture},
        skinMatrices: {value: this.table.texture},
        firstMotion: {value: 4 * skin.joints.length},
        influencesPerVertex: {value: geometry.message.influences},
      },
    };
  }

  /**
   * Poses the mesh, and returns the matrix that takes it on to the node's space. `box` grows to
   * hold it before that matrix, given that morphs move no vertex outside `morphReach`.
   */
  update(joints: readonly Matrix4[], morphReach: Box3, box: Box3): Matrix4 {
    const {matrices, weights} = this;
    matrices.forEach((matrix, i) =>
      matrix.multiplyMatrices(joints[this.skin.joints[i]], this.inverseBinds[i]),
    );
    // The renderer must see a mirroring, to tell the fronts of triangles from their backs.
    const [weighty = 0] = weights.jointBoxes.keys();
    const outer = matrices[weighty].determinant() < 0 ? MIRROR : IDENTITY;
    if (outer === MIRROR) for (const matrix of matrices) matrix.premultiply(MIRROR);
    const reach = new Box3();
    for (const [i, jointBox] of weights.jointBoxes) {
      reach.min.addVectors(jointBox.min, morphReach.min);
      reach.max.addVectors(jointBox.max, morphReach.max);
      includePlaced(box, reach, matrices[i].elements);
    }
    this.upload();
    return outer;
  }

  dispose(): void {
    this.table.texture.dispose();
  }

  private upload(): void {
    const {matrices, splitter, table} = this;
    if (splitter) {
      splitter.split(matrices).forEach(({stretch, real, dual}, i) => {
        stretch.toArray(table.data, 16 * i);
        table.data.set([...real, ...dual], 16 * matrices.length + 8 * i);
      });
    } else {
      matrices.forEach((matrix, i) => matrix.toArray(table.data, 16 * i));
    }
    table.texture.needsUpdate = true;
  }
}
