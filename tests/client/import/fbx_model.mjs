// Writes small text FBX files, and works out by the format's own formula where they put things.

import {Euler, MathUtils, Matrix4, Vector3} from '../../viewer/support/packages.mjs';

const TICKS_IN_A_SECOND = 46186158000;
const FRAMES = Array.from({length: 31}, (_, i) => i / 30);

const shift = (v = [0, 0, 0]) => new Matrix4().makeTranslation(...v);
const grow = (v = [1, 1, 1]) => new Matrix4().makeScale(...v);
const turn = (v = [0, 0, 0]) =>
  new Matrix4().makeRotationFromEuler(new Euler(...v.map(MathUtils.degToRad), 'ZYX'));
const product = (...matrices) => matrices.reduce((all, one) => all.multiply(one), new Matrix4());

/**
 * A node has a `name`, a `parent`, FBX's properties under their own names in `rest`, and in
 * `moves` a function of time for each that is animated. Without a time, this is its rest pose.
 */
export function worldOf(nodes, name, time) {
  const {parent, rest = {}, moves = {}} = nodes.find(node => node.name === name);
  const p = {...rest};
  if (time !== undefined) for (const [key, at] of Object.entries(moves)) p[key] = at(time);
  return product(
    parent ? worldOf(nodes, parent, time) : new Matrix4(),
    shift(p['Lcl Translation']),
    shift(p.RotationOffset),
    shift(p.RotationPivot),
    turn(p.PreRotation),
    turn(p['Lcl Rotation']),
    turn(p.PostRotation).invert(),
    shift(p.RotationPivot).invert(),
    shift(p.ScalingOffset),
    shift(p.ScalingPivot),
    grow(p['Lcl Scaling']),
    shift(p.ScalingPivot).invert(),
  );
}

const bindOf = (nodes, bone, name) => worldOf(nodes, bone).invert().multiply(worldOf(nodes, name));

/** A `mesh` has `vertices` in threes, and may have `bones` with weights and `shapes`. */
export function verticesOf(nodes, name, time) {
  const {mesh, rest = {}} = nodes.find(node => node.name === name);
  const geometric = product(
    shift(rest.GeometricTranslation),
    turn(rest.GeometricRotation),
    grow(rest.GeometricScaling),
  );
  return mesh.vertices.map((vertex, i) => {
    const point = new Vector3(...vertex);
    for (const shape of mesh.shapes ?? []) {
      if (shape.vertex === i) point.addScaledVector(new Vector3(...shape.offset), shape.at(time));
    }
    point.applyMatrix4(geometric);
    if (!mesh.bones) return point.applyMatrix4(worldOf(nodes, name, time));
    return Object.entries(mesh.bones).reduce((sum, [bone, weights]) => {
      const skinning = worldOf(nodes, bone, time).multiply(bindOf(nodes, bone, name));
      return sum.addScaledVector(point.clone().applyMatrix4(skinning), weights[i]);
    }, new Vector3());
  });
}

const list = (name, numbers) => `${name}: *${numbers.length} {\na: ${numbers.join()}\n}`;

class Document {
  objects = [];
  connections = [];

  add(kind, name, subtype, lines, owner, property) {
    const id = this.objects.length + 1000;
    this.objects.push(`${kind}: ${id}, "${name}", "${subtype}" {\n${lines.join('\n')}\n}`);
    if (owner !== undefined) this.connect(id, owner, property);
    return id;
  }

  connect(id, owner, property) {
    this.connections.push(
      property ? `C: "OP",${id},${owner}, "${property}"` : `C: "OO",${id},${owner}`,
    );
  }

  addTake(name) {
    const stack = this.add('AnimationStack', `AnimStack::${name}`, '', []);
    return this.add('AnimationLayer', 'AnimLayer::Base', '', [], stack);
  }

  animate(layer, owner, property, parts, at, times = FRAMES) {
    const node = this.add('AnimationCurveNode', 'AnimCurveNode::', '', [], layer);
    this.connect(node, owner, property);
    const ticks = times.map(time => Math.round(time * TICKS_IN_A_SECOND));
    parts.forEach((part, i) => {
      const values = times.map(time => at(time)[i]);
      const keys = [list('KeyTime', ticks), list('KeyValueFloat', values)];
      this.add('AnimationCurve', 'AnimCurve::', '', keys, node, `d|${part}`);
    });
  }

  addMesh({name, mesh}, nodes, ids, layer) {
    const {vertices, bones, shapes, textures = {}} = mesh;
    const indices = vertices.map((_, i) => i);
    const corners = indices.map(i => (i % 3 === 2 ? ~i : i));
    const layered = (kind, mapping, data) =>
      `LayerElement${kind}: 0 {\nMappingInformationType: "${mapping}"\n${data}\n}`;
    const uvs = vertices.flatMap((_, i) => [i % 2, 0.25]);
    const geometry = this.add(
      'Geometry',
      `Geometry::${name}`,
      'Mesh',
      [
        list('Vertices', vertices.flat()),
        list('PolygonVertexIndex', corners),
        layered('UV', 'ByPolygonVertex', `ReferenceInformationType: "Direct"\n${list('UV', uvs)}`),
        layered(
          'Material',
          'AllSame',
          `ReferenceInformationType: "IndexToDirect"\n${list('Materials', [0])}`,
        ),
        'Layer: 0 {',
        ...['UV', 'Material'].map(
          kind => `LayerElement: {\nType: "LayerElement${kind}"\nTypedIndex: 0\n}`,
        ),
        '}',
      ],
      ids[name],
    );
    this.addMaterial(textures, ids[name]);
    const skin = bones && this.add('Deformer', 'Deformer::', 'Skin', ['Version: 101'], geometry);
    for (const [bone, weights] of Object.entries(bones ?? {})) {
      const cluster = this.add(
        'Deformer',
        'SubDeformer::',
        'Cluster',
        [
          list('Indexes', indices),
          list('Weights', weights),
          list('Transform', bindOf(nodes, bone, name).elements),
          list('TransformLink', worldOf(nodes, bone).elements),
        ],
        skin,
      );
      this.connect(ids[bone], cluster);
    }
    const blend =
      shapes && this.add('Deformer', 'Deformer::', 'BlendShape', ['Version: 100'], geometry);
    for (const {name: shape, vertex, offset, at, times} of shapes ?? []) {
      const channel = this.add(
        'Deformer',
        `SubDeformer::${shape}`,
        'BlendShapeChannel',
        ['DeformPercent: 0'],
        blend,
      );
      const arrays = [
        list('Indexes', [vertex]),
        list('Vertices', offset),
        list('Normals', [0, 0, 0]),
      ];
      this.add('Geometry', `Geometry::${shape}`, 'Shape', arrays, channel);
      this.animate(
        layer,
        channel,
        'DeformPercent',
        ['DeformPercent'],
        time => [100 * at(time)],
        times,
      );
    }
  }

  addMaterial(textures, model) {
    const material = this.add('Material', 'Material::paint', '', ['ShadingModel: "phong"'], model);
    for (const [property, {file, content}] of Object.entries(textures)) {
      const names = [`FileName: "${file}"`, `RelativeFilename: "${file}"`];
      const texture = this.add('Texture', 'Texture::', '', names, material, property);
      if (!content) continue;
      this.add(
        'Video',
        'Video::',
        'Clip',
        [...names, `Content: "${content.toString('base64')}"`],
        texture,
      );
    }
  }
}

/** Like Mixamo's, the file starts with a take that has no keys. Then comes one that holds still. */
export function fbxText(nodes, {settings = {}, take = 'mixamo.com'} = {}) {
  const document = new Document();
  document.addTake('Take 001');
  const [still, layer] = [document.addTake('still'), document.addTake(take)];
  const ids = {};
  for (const {name, parent, rest = {}, moves = {}, mesh} of nodes) {
    const properties = Object.entries(rest).map(
      ([key, v]) => `P: "${key}", "Vector3D", "Vector", "",${v.join()}`,
    );
    const lines = ['Version: 232', 'Properties70: {', ...properties, '}'];
    ids[name] = document.add(
      'Model',
      `Model::${name}`,
      mesh ? 'Mesh' : 'LimbNode',
      lines,
      parent ? ids[parent] : 0,
    );
    for (const [key, at] of Object.entries(moves)) {
      document.animate(layer, ids[name], key, ['X', 'Y', 'Z'], at);
      document.animate(still, ids[name], key, ['X', 'Y', 'Z'], at, [0]);
    }
  }
  for (const node of nodes) if (node.mesh) document.addMesh(node, nodes, ids, layer);
  const type = key => (key === 'UnitScaleFactor' ? '"double", "Number"' : '"int", "Integer"');
  return [
    '; FBX 7.4.0 project file',
    'FBXHeaderExtension: {\nFBXVersion: 7400\n}',
    'GlobalSettings: {\nProperties70: {',
    ...Object.entries({
      UpAxis: 1,
      FrontAxis: 2,
      CoordAxis: 0,
      UnitScaleFactor: 1,
      TimeMode: 6,
      ...settings,
    }).map(([key, value]) => `P: "${key}", ${type(key)}, "",${value}`),
    '}\n}\nObjects: {',
    ...document.objects,
    '}\nConnections: {',
    ...document.connections,
    '}\n',
  ].join('\n');
}
