// Lines and dots that are drawn over everything, anew each time.

import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
  Points,
  PointsMaterial,
  Vector3,
} from 'three';

const OVER_ALL = {vertexColors: true, depthTest: false, transparent: true, toneMapped: false};
const DOT_PIXELS = 7;
/** As a share of the arrow. */
const BARB = 0.18;

class Batch {
  private positions: number[] = [];
  private colors: number[] = [];

  constructor(readonly object: LineSegments | Points) {
    object.frustumCulled = false;
    object.renderOrder = 2;
    object.visible = false;
  }

  add({x, y, z}: Vector3, {r, g, b}: Color, opacity: number): void {
    this.positions.push(x, y, z);
    this.colors.push(r, g, b, opacity);
  }

  flush(): void {
    this.object.geometry.dispose();
    this.object.geometry = new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(this.positions, 3))
      .setAttribute('color', new Float32BufferAttribute(this.colors, 4));
    this.object.visible = this.positions.length > 0;
    this.positions = [];
    this.colors = [];
  }
}

export class Marks extends Group {
  private readonly lines = new Batch(new LineSegments(undefined, new LineBasicMaterial(OVER_ALL)));
  private readonly dots = new Batch(
    new Points(
      new BufferGeometry(),
      new PointsMaterial({...OVER_ALL, size: DOT_PIXELS, sizeAttenuation: false}),
    ),
  );

  constructor() {
    super();
    this.add(this.lines.object, this.dots.object);
  }

  line(from: Vector3, to: Vector3, color: Color, opacity = 1): void {
    for (const end of [from, to]) this.lines.add(end, color, opacity);
  }

  arrow(from: Vector3, along: Vector3, color: Color): void {
    const tip = from.clone().add(along);
    const neck = tip.clone().addScaledVector(along, -BARB);
    const side = new Vector3(0.3, 0.5, 0.8).cross(along).setLength((BARB / 2) * along.length());
    this.line(from, tip, color);
    for (let i = 0; i < 3; ++i) {
      this.line(
        tip,
        neck.clone().add(side.applyAxisAngle(along.clone().normalize(), (2 * Math.PI) / 3)),
        color,
      );
    }
  }

  dot(at: Vector3, color: Color): void {
    this.dots.add(at, color, 1);
  }

  /** Shows what has been added since the last time, and nothing else. */
  flush(): void {
    this.lines.flush();
    this.dots.flush();
  }
}

export const MARK_COLORS = {
  chosen: new Color(0xffa63d),
  contact: new Color(0xff4040),
  handle: new Color(0xffffff),
  path: new Color(0x4090ff),
  velocity: new Color(0xffe840),
};
