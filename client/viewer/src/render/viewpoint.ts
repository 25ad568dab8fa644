// The camera and what it looks at.

import {type Box3, MathUtils, type Matrix4, PerspectiveCamera, Sphere, Vector3} from 'three';

import type {CameraDrawable} from '../../generated/kinema/v1/frame_pb';

const FIELD_OF_VIEW_DEGREES = 35;
const TOP_SLOPE = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW_DEGREES / 2));

export interface Pose {
  target: Vector3;
  distance: number;
}

/** A camera of the scene's. */
export interface Shot {
  name: string;
  lens: CameraDrawable;
  placement: Matrix4;
}

function cornersOf({min, max}: Box3): Vector3[] {
  return Array.from(
    {length: 8},
    (_, i) => new Vector3(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z),
  );
}

export class Viewpoint {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES);
  readonly target = new Vector3();

  /** `orbits` is false for one that follows the scene's cameras. */
  constructor(readonly orbits = true) {
    this.camera.position.z = 1;
    this.turnTo(35, 18);
  }

  get distance(): number {
    return this.camera.position.distanceTo(this.target);
  }

  /** An azimuth of 0 looks from +Z, and of 90 from +X. */
  turnTo(azimuthDegrees: number, elevationDegrees: number): void {
    const polar = MathUtils.degToRad(90 - elevationDegrees);
    const azimuth = MathUtils.degToRad(azimuthDegrees);
    this.camera.position.setFromSphericalCoords(this.distance, polar, azimuth).add(this.target);
    this.camera.lookAt(this.target);
  }

  /** Keeps the direction of view. */
  moveTo({target, distance}: Pose): void {
    this.camera.position.set(0, 0, distance).applyQuaternion(this.camera.quaternion).add(target);
    this.target.copy(target);
  }

  /** The nearest pose, in the present direction, that has `boxes` within `fill` of the picture. */
  poseFor(boxes: readonly Box3[], fill: number): Pose {
    const {quaternion, aspect} = this.camera;
    const toView = quaternion.clone().invert();
    const corners = boxes.flatMap(cornersOf).map(corner => corner.applyQuaternion(toView));
    const most = (measure: (corner: Vector3) => number): number =>
      Math.max(...corners.map(measure));
    // Slide each pair of the frustum's sides in until both touch; the eye is where they meet.
    const meet = (axis: 'x' | 'y', slope: number): {middle: number; z: number} => {
      const high = most(corner => corner[axis] + slope * corner.z);
      const low = most(corner => -corner[axis] + slope * corner.z);
      return {middle: (high - low) / 2, z: (high + low) / (2 * slope)};
    };
    const slope = fill * TOP_SLOPE;
    const across = meet('x', slope * aspect);
    const up = meet('y', slope);
    const z = (most(corner => corner.z) - most(corner => -corner.z)) / 2;
    return {
      target: new Vector3(across.middle, up.middle, z).applyQuaternion(quaternion),
      distance: Math.max(across.z, up.z) - z,
    };
  }

  /** The least distance from `target` that has `boxes` within `fill` of the picture. */
  distanceFor(boxes: readonly Box3[], target: Vector3, fill: number): number {
    const {quaternion, aspect} = this.camera;
    const toView = quaternion.clone().invert();
    return boxes.flatMap(cornersOf).reduce((least, corner) => {
      const {x, y, z} = corner.sub(target).applyQuaternion(toView);
      return Math.max(least, z + Math.max(Math.abs(x) / aspect, Math.abs(y)) / (fill * TOP_SLOPE));
    }, 0);
  }

  /** Takes the shot's place and lens, which the node's scale leaves alone. */
  lookThrough({lens, placement}: Shot, aspect: number, subject: Box3): void {
    const {camera, target} = this;
    const {center, radius} = subject.getBoundingSphere(new Sphere());
    camera.position.setFromMatrixPosition(placement);
    camera.up.set(0, 1, 0).transformDirection(placement);
    target.set(0, 0, 1).transformDirection(placement);
    target
      .multiplyScalar(Math.max(radius, center.distanceTo(camera.position)))
      .add(camera.position);
    camera.lookAt(target);
    Object.assign(camera, {fov: lens.fieldOfViewDegrees, aspect, near: lens.near, far: lens.far});
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** Sets the near and far planes to suit the scene's units. */
  clipTo(subject: Box3): void {
    const {camera, distance} = this;
    const farthest = Math.max(
      ...cornersOf(subject).map(corner => corner.distanceTo(camera.position)),
    );
    camera.near = distance / 50;
    camera.far = 100 * Math.max(distance, farthest, Math.abs(camera.position.y));
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
}
