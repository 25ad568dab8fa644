// Keeps a three.js material in step with an Appearance.

import {
  type Color,
  DoubleSide,
  FrontSide,
  MeshBasicMaterial,
  MeshDepthMaterial,
  MeshStandardMaterial,
  SRGBColorSpace,
  type Texture as GpuTexture,
} from 'three';
import {create} from '@bufbuild/protobuf';

import {
  AlphaMode,
  type Appearance,
  AppearanceSchema,
  type Texture,
} from '../../generated/kinema/v1/resource_pb';
import type {Resources} from '../world/resources';
import {SKY_REFLECTION} from './lighting';
import {applyPatches, type ShaderPatch} from './shader_patch';

export const PLAIN: Appearance = create(AppearanceSchema, {
  color: [0.8, 0.8, 0.8, 1],
  roughness: 0.7,
});

export type PaintMaterial = MeshStandardMaterial | MeshBasicMaterial;

export interface PaintOptions {
  flatShading?: boolean;
  vertexColors?: boolean;
  /** Patches that move vertices or cut fragments, which shadows must follow too. */
  shape?: readonly ShaderPatch[];
  /** Patches for the visible surface alone. */
  shading?: readonly ShaderPatch[];
  /** Has the last word on each material that is made. */
  adjust?: (material: PaintMaterial) => void;
}

/** three.js's own instanced normals are wrong under shear. */
const SHEARED_NORMALS: ShaderPatch = {
  name: 'sheared-normals',
  vertex: {
    after: {
      defaultnormal_vertex: `
        #ifdef USE_INSTANCING
          transformedNormal = normalMatrix * (objectNormal * inverse(mat3(instanceMatrix)));
          #ifdef FLIP_SIDED
            transformedNormal = -transformedNormal;
          #endif
        #endif`,
    },
  },
};

function setSrgb(color: Color, [red = 0, green = 0, blue = 0]: number[]): void {
  color.setRGB(red, green, blue, SRGBColorSpace);
}

export class Paint {
  material: PaintMaterial = new MeshBasicMaterial();
  readonly shadowMaterial: MeshDepthMaterial;
  /** What cannot change without a new material. */
  private structure: unknown[] = [];

  constructor(private readonly options: PaintOptions = {}) {
    this.shadowMaterial = applyPatches(new MeshDepthMaterial(), options.shape ?? []);
  }

  /** May replace `material`. */
  update(look: Appearance, resources: Resources): void {
    const sample = (texture: Texture | undefined, srgb: boolean): GpuTexture | null =>
      texture ? resources.image(texture.image).texture(texture, srgb) : null;
    const maps = {
      map: sample(look.colorTexture, true),
      emissiveMap: sample(look.emissiveTexture, true),
      roughnessMap: sample(look.metallicRoughnessTexture, false),
      normalMap: sample(look.normalTexture, false),
      aoMap: sample(look.occlusionTexture, false),
    };
    const structure = [look.unlit, look.alphaMode, look.doubleSided, ...Object.values(maps)];
    if (structure.some((part, i) => part !== this.structure[i])) {
      this.structure = structure;
      this.replaceMaterial(
        look,
        look.unlit
          ? new MeshBasicMaterial({map: maps.map, toneMapped: false})
          : new MeshStandardMaterial({
              ...maps,
              metalnessMap: maps.roughnessMap,
              flatShading: this.options.flatShading ?? false,
            }),
      );
    }
    this.setNumbers(look);
  }

  dispose(): void {
    this.material.dispose();
    this.shadowMaterial.dispose();
  }

  private replaceMaterial(look: Appearance, material: PaintMaterial): void {
    const {vertexColors = false, shape = [], shading = [], adjust} = this.options;
    material.vertexColors = vertexColors;
    material.side = look.doubleSided ? DoubleSide : FrontSide;
    // A sheet has no far side to cast its shadow.
    material.shadowSide = DoubleSide;
    material.transparent = look.alphaMode === AlphaMode.BLEND;
    material.depthWrite = !material.transparent;
    adjust?.(material);
    this.material.dispose();
    this.material = applyPatches(material, [SHEARED_NORMALS, SKY_REFLECTION, ...shape, ...shading]);
  }

  private setNumbers(look: Appearance): void {
    const {material} = this;
    setSrgb(material.color, look.color);
    material.opacity = look.alphaMode === AlphaMode.UNSPECIFIED ? 1 : (look.color.at(3) ?? 1);
    material.alphaTest = look.alphaMode === AlphaMode.MASK ? look.alphaCutoff : 0;
    if (!(material instanceof MeshStandardMaterial)) return;
    setSrgb(material.emissive, look.emissive);
    material.metalness = look.metallic;
    material.roughness = look.roughness;
    material.aoMapIntensity = look.occlusionTexture?.strength ?? 1;
    // V runs down the image, and a normal texture's green points up it.
    const bump = look.normalTexture?.strength ?? 1;
    material.normalScale.set(bump, -bump);
  }
}
