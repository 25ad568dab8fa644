// Small changes to three.js's own shaders, so that everything shares its lights and shadows.

import type {IUniform, Material} from 'three';

export interface StagePatch {
  /** Declarations. */
  head?: string;
  /** Code to put after the chunk of each name. A shader that lacks the chunk goes without. */
  after?: Record<string, string>;
  /** Code to stand in for the chunk of each name. */
  replace?: Record<string, string>;
}

export interface ShaderPatch {
  /** Patches of one name have the same code, and so share a compiled program. */
  name: string;
  uniforms?: Record<string, IUniform>;
  vertex?: StagePatch;
  fragment?: StagePatch;
}

function patchStage(
  source: string,
  {head = '', after = {}, replace = {}}: StagePatch = {},
): string {
  const body = source.replace(/#include <(\w+)>/g, (line, chunk: string) => {
    const own = chunk in replace ? replace[chunk] : line;
    return chunk in after ? `${own}\n${after[chunk]}\n` : `${own}\n`;
  });
  return body.replace('void main()', `${head}\nvoid main()`);
}

export function applyPatches<M extends Material>(material: M, patches: readonly ShaderPatch[]): M {
  const key = patches.map(patch => patch.name).join();
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = shader => {
    for (const patch of patches) {
      Object.assign(shader.uniforms, patch.uniforms);
      shader.vertexShader = patchStage(shader.vertexShader, patch.vertex);
      shader.fragmentShader = patchStage(shader.fragmentShader, patch.fragment);
    }
  };
  return material;
}
