// A solid given by a grid of distances, drawn by sphere tracing (Hart 1996).

import {
  BackSide,
  Box3,
  BoxGeometry,
  Data3DTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  Matrix4,
  RedFormat,
  Vector3,
} from 'three';

import type {VolumeDrawable} from '../../generated/kinema/v1/frame_pb';
import {PLAIN} from '../render/paint';
import {carry, includePlaced} from '../render/placements';
import {Surface} from '../render/surface';
import {TRACED} from '../render/traced';
import {floats} from '../service/packed';
import type {DrawableView, DrawContext} from './view';

const CUBE = new BoxGeometry();
const CUBE_BOX = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(1, 1, 1));
/** In cells. A half float holds no more. */
const FARTHEST = 60000;

const VARYINGS = 'flat varying mat4 vToView; varying vec3 vBack, vWay;';

const VERTEX_GLSL = {
  head: VARYINGS,
  after: {
    project_vertex: `
      vToView = modelViewMatrix;
      #ifdef USE_INSTANCING
        vToView *= instanceMatrix;
      #endif
      vBack = position;
      vWay = inverse(mat3(vToView)) *
          (isPerspectiveMatrix(projectionMatrix) ? mvPosition.xyz : vec3(0.0, 0.0, mvPosition.z));`,
  },
};

const FRAGMENT_GLSL = {
  head: `${VARYINGS}
    uniform highp sampler3D distances;
    uniform vec3 cells, sides;
    float gapAt(vec3 point) { return textureLod(distances, point + 0.5, 0.0).r; }`,
  after: {
    // The ray runs from the eye, at -1, to this fragment of the cube's back, at 0.
    clipping_planes_fragment: `
      vec3 entries = min((-0.5 - vBack) / vWay, (0.5 - vBack) / vWay);
      float along = max(max(entries.x, entries.y), max(entries.z, -0.99));
      float perCell = 1.0 / length(vWay * sides), gap = gapAt(vBack + along * vWay);
      for (int i = 0; i < 400 && gap > 0.0 && along < 0.0; ++i) {
        float stride = max(0.9 * gap, 0.3) * perCell;
        float next = gapAt(vBack + (along + stride) * vWay);
        along += next > 0.0 ? stride : stride * gap / (gap - next);
        gap = next;
      }
      if (gap > 0.0 || along > 0.0) discard;
      vec3 hit = vBack + along * vWay, slope;
      for (int axis = 0; axis < 3; ++axis) {
        vec3 aside = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) / cells;
        slope[axis] = (gapAt(hit + aside) - gapAt(hit - aside)) * cells[axis];
      }
      vec3 hitView = (vToView * vec4(hit, 1.0)).xyz;
      vec3 hitNormal = normalize(slope * inverse(mat3(vToView)));`,
  },
};

export class SolidView implements DrawableView<VolumeDrawable> {
  readonly object: Surface;
  private readonly halves: Uint16Array;
  private readonly texture: Data3DTexture;
  private readonly cells = new Vector3();
  /** The volume's size in its smallest cell sides, which is the unit of the texture. */
  private readonly sides = new Vector3();

  constructor({resolution}: VolumeDrawable) {
    const {x, y, z} = this.cells.fromArray(resolution);
    this.halves = new Uint16Array(x * y * z);
    this.texture = Object.assign(new Data3DTexture(this.halves, x, y, z), {
      format: RedFormat,
      type: HalfFloatType,
      minFilter: LinearFilter,
      magFilter: LinearFilter,
    });
    const uniforms = {
      distances: {value: this.texture},
      cells: {value: this.cells},
      sides: {value: this.sides},
    };
    this.object = new Surface(CUBE, {
      shape: [{name: 'solid', uniforms, vertex: VERTEX_GLSL, fragment: FRAGMENT_GLSL}, TRACED],
      adjust: material => (material.side = material.shadowSide = BackSide),
    });
  }

  fits({resolution, distances}: VolumeDrawable): boolean {
    return distances.length > 0 && this.cells.equals(new Vector3().fromArray(resolution));
  }

  update(
    volume: VolumeDrawable,
    {placements, tints, appearance = PLAIN, resources, extent}: DrawContext,
  ): void {
    const size = new Vector3().fromArray(floats(volume.size));
    const cell = Math.min(...size.clone().divide(this.cells));
    this.sides.copy(size).divideScalar(cell);
    floats(volume.distances).forEach((distance, i) => {
      this.halves[i] = DataUtils.toHalfFloat(
        Math.max(-FARTHEST, Math.min(distance / cell, FARTHEST)),
      );
    });
    this.texture.needsUpdate = true;
    const sized = carry(placements, new Matrix4().scale(size));
    includePlaced(extent.box, CUBE_BOX, sized);
    this.object.update(sized, appearance, resources, tints);
  }

  dispose(): void {
    this.object.dispose();
    this.texture.dispose();
  }
}
