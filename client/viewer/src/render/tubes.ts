// Triangles round polylines, with round ends.

import {BufferGeometry, Float32BufferAttribute, Vector3} from 'three';

/** A sharper bend would pinch a mitred tube, so two round ends meet there instead. */
const SHARPEST_MITRE_COSINE = Math.cos(Math.PI / 5);
/** The latitudes of an end's rings, from its tip. */
const END_ANGLES = [90, 60, 30].map(degrees => (degrees * Math.PI) / 180);
/** Beyond this many points, tubes are too thin on screen to need many sides. */
const MANY_POINTS = 5000;

function smoothRuns(line: Vector3[]): Vector3[][] {
  const points = line.filter((point, i) => i === 0 || !point.equals(line[i - 1]));
  const runs = [points.slice(0, 1)];
  for (let i = 1; i < points.length; ++i) {
    runs[runs.length - 1].push(points[i]);
    const sharp =
      i + 1 < points.length &&
      direction(points[i - 1], points[i]).dot(direction(points[i], points[i + 1])) <
        SHARPEST_MITRE_COSINE;
    if (sharp) runs.push([points[i]]);
  }
  return runs.filter(run => run.length > 1);
}

function direction(from: Vector3, to: Vector3): Vector3 {
  return to.clone().sub(from).normalize();
}

class TubeBuilder {
  readonly positions: number[] = [];
  readonly normals: number[] = [];
  readonly triangles: number[] = [];
  private readonly tangent = new Vector3();
  private readonly side = new Vector3();

  constructor(
    private readonly radius: number,
    private readonly sides: number,
  ) {}

  addRun(points: Vector3[]): void {
    const {tangent, side} = this;
    const last = points.length - 1;
    points.forEach((point, i) => {
      const before = direction(points[Math.max(i - 1, 0)], point);
      tangent
        .copy(before)
        .add(direction(point, points[Math.min(i + 1, last)]))
        .normalize();
      if (i === 0) side.set(1, 0, 0);
      // Each ring starts where the last did, so the tube does not twist.
      if (side.projectOnPlane(tangent).lengthSq() < 1e-6) side.set(0, 0, 1).projectOnPlane(tangent);
      side.normalize();
      if (i === 0) END_ANGLES.forEach((angle, k) => this.addRing(point, -angle, k > 0));
      this.addRing(point, 0, true);
      if (i === last)
        for (const angle of [...END_ANGLES].reverse()) this.addRing(point, angle, true);
    });
  }

  private addRing(center: Vector3, latitude: number, joined: boolean): void {
    const {tangent, side, sides, radius} = this;
    const first = this.positions.length / 3;
    const normal = new Vector3();
    const otherSide = tangent.clone().cross(side);
    for (let k = 0; k < sides; ++k) {
      const angle = (2 * Math.PI * k) / sides;
      normal.copy(side).multiplyScalar(Math.cos(angle)).addScaledVector(otherSide, Math.sin(angle));
      normal.multiplyScalar(Math.cos(latitude)).addScaledVector(tangent, Math.sin(latitude));
      this.normals.push(normal.x, normal.y, normal.z);
      normal.multiplyScalar(radius).add(center);
      this.positions.push(normal.x, normal.y, normal.z);
      const here = first + k;
      const next = first + ((k + 1) % sides);
      if (joined) this.triangles.push(here - sides, next - sides, next, here - sides, next, here);
    }
  }
}

export function tubeGeometry(lines: Vector3[][], radius: number): BufferGeometry {
  const pointCount = lines.reduce((sum, line) => sum + line.length, 0);
  const builder = new TubeBuilder(radius, pointCount > MANY_POINTS ? 4 : 12);
  for (const run of lines.flatMap(smoothRuns)) builder.addRun(run);
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(builder.positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(builder.normals, 3))
    .setIndex(builder.triangles);
  geometry.computeBoundingBox();
  return geometry;
}
