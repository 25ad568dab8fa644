// Spheres, boxes, capsules and cylinders, solid or hollow.

import {
  BackSide,
  Box3,
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Group,
  Matrix4,
  SphereGeometry,
  Vector3,
} from 'three';

import {type ShapeDrawable, ShapeKind} from '../../generated/kinema/v1/frame_pb';
import {AlphaMode} from '../../generated/kinema/v1/resource_pb';
import {PLAIN} from '../render/paint';
import {carry, includePlaced, THINNEST} from '../render/placements';
import {Surface} from '../render/surface';
import {tubeGeometry} from '../render/tubes';
import type {DrawableView, DrawContext} from './view';

const WALL_OPACITY = 0.2;
/** The radius of a container's edges, as a share of its diagonal. */
const EDGE_RADIUS = 0.002;
const UNIT_BOX = new Box3(new Vector3(-0.5, -0.5, -0.5), new Vector3(0.5, 0.5, 0.5));

const unitShapes = new Map<string, BufferGeometry>();

export function sizeOf({kind, size, radius, length}: ShapeDrawable): Vector3 {
  const height =
    (kind === ShapeKind.CYLINDER ? 0 : 2 * radius) + (kind === ShapeKind.SPHERE ? 0 : length);
  const exact =
    kind === ShapeKind.BOX
      ? new Vector3().fromArray(size)
      : new Vector3(2 * radius, height, 2 * radius);
  return exact.clampScalar(THINNEST * exact.length(), Infinity);
}

/** The more copies, the smaller each is on screen. */
function segmentsFor(copies: number): number {
  if (copies > 5000) return 8;
  return copies > 200 ? 16 : 48;
}

/** three.js's V runs up an image, and Kinema's down. */
function flipV(geometry: BufferGeometry): BufferGeometry {
  const uvs = geometry.getAttribute('uv');
  for (let i = 0; i < uvs.count; ++i) uvs.setY(i, 1 - uvs.getY(i));
  return geometry;
}

/** The shape that fills the unit box, shared by all for good. */
function unitShape(kind: ShapeKind, segments: number): BufferGeometry {
  const make = (): BufferGeometry => {
    if (kind === ShapeKind.BOX) return new BoxGeometry();
    if (kind === ShapeKind.SPHERE) return new SphereGeometry(0.5, segments, segments / 2);
    if (kind === ShapeKind.CYLINDER) return new CylinderGeometry(0.5, 0.5, 1, segments);
    throw new Error('its shape is one that this viewer does not know');
  };
  const key = `${kind}/${segments}`;
  const geometry = unitShapes.get(key) ?? flipV(make());
  unitShapes.set(key, geometry);
  return geometry;
}

function unitCapsule(
  {radius, length}: ShapeDrawable,
  {x, y, z}: Vector3,
  segments: number,
): BufferGeometry {
  const capsule = flipV(new CapsuleGeometry(radius, length, segments / 4, segments));
  return y > 0 ? capsule.scale(1 / x, 1 / y, 1 / z) : capsule;
}

function edgesOf({kind, radius, length}: ShapeDrawable, size: Vector3): Vector3[][] {
  if (kind === ShapeKind.BOX) {
    const corner = (i: number): Vector3 =>
      new Vector3(i & 1, (i >> 1) & 1, i >> 2).subScalar(0.5).multiply(size);
    return [0, 1, 2, 3, 4, 5, 6].flatMap(i =>
      [1, 2, 4].filter(bit => !(i & bit)).map(bit => [corner(i), corner(i | bit)]),
    );
  }
  return (kind === ShapeKind.SPHERE ? [0] : [-length / 2, length / 2]).map(y =>
    Array.from({length: 49}, (_, i) =>
      new Vector3().setFromCylindricalCoords(radius, (i * Math.PI) / 24, y),
    ),
  );
}

export class ShapeView implements DrawableView<ShapeDrawable> {
  readonly object = new Group();
  private readonly kind: ShapeKind;
  private readonly body: Surface;
  private readonly edges?: Surface;
  /** The size and detail that the geometries were made for. */
  private madeFor = '';
  private owned: BufferGeometry[] = [];

  constructor({kind, hollow}: ShapeDrawable) {
    const standIn = unitShape(ShapeKind.BOX, 0);
    this.kind = kind;
    // Only a container's far walls are drawn, so that nothing veils its contents.
    this.body = new Surface(
      standIn,
      hollow ? {adjust: material => (material.side = BackSide)} : {},
    );
    this.object.add(this.body);
    if (hollow) this.object.add((this.edges = new Surface(standIn)));
  }

  fits({kind, hollow}: ShapeDrawable): boolean {
    return kind === this.kind && hollow === !!this.edges;
  }

  update(
    shape: ShapeDrawable,
    {placements, appearance = PLAIN, resources, extent}: DrawContext,
  ): void {
    const size = sizeOf(shape);
    this.makeGeometries(shape, size, segmentsFor(placements.length / 16));
    const sized = carry(placements, new Matrix4().scale(size));
    includePlaced(extent.box, UNIT_BOX, sized);
    if (!this.edges) {
      this.body.update(sized, appearance, resources);
      return;
    }
    const color = [...appearance.color.slice(0, 3), WALL_OPACITY];
    this.body.update(sized, {...appearance, color, alphaMode: AlphaMode.BLEND}, resources);
    this.edges.update(placements, {...PLAIN, color}, resources);
  }

  dispose(): void {
    this.body.dispose();
    this.edges?.dispose();
    for (const geometry of this.owned) geometry.dispose();
  }

  private makeGeometries(shape: ShapeDrawable, size: Vector3, segments: number): void {
    const wanted = [segments, ...size].join();
    if (wanted === this.madeFor) return;
    for (const geometry of this.owned) geometry.dispose();
    this.owned = [];
    if (shape.kind === ShapeKind.CAPSULE) {
      this.body.geometry = unitCapsule(shape, size, segments);
      this.owned.push(this.body.geometry);
    } else {
      this.body.geometry = unitShape(shape.kind, segments);
    }
    if (this.edges) {
      this.edges.geometry = tubeGeometry(edgesOf(shape, size), EDGE_RADIUS * size.length());
      this.owned.push(this.edges.geometry);
    }
    this.madeFor = wanted;
  }
}
