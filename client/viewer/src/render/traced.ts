// Lights a surface that a fragment shader has found by itself, as three.js lights triangles.

import type {ShaderPatch} from './shader_patch';

/** The shadow coordinates of one kind of light, worked out here in place of the vertex shader's. */
function shadowsOf(count: string, coordinates: string, matrices: string, lights: string): string {
  return `
    #if defined(USE_SHADOWMAP) && ${count} > 0
      vec4 ${coordinates}[${count}];
      for (int i = 0; i < ${count}; ++i) {
        ${coordinates}[i] =
            ${matrices}[i] * vec4(hitWorld + 2.0 * ${lights}[i].shadowNormalBias * hitOut, 1.0);
      }
    #endif`;
}

/** An earlier patch must declare `hitView` and `hitNormal`, both in view space. */
export const TRACED: ShaderPatch = {
  name: 'traced',
  fragment: {
    head: `
      uniform mat4 projectionMatrix;
      #if NUM_DIR_LIGHT_SHADOWS > 0
        uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
      #endif
      #if NUM_SPOT_LIGHT_SHADOWS > 0
        uniform mat4 spotLightMatrix[NUM_SPOT_LIGHT_SHADOWS];
      #endif
      #if NUM_POINT_LIGHT_SHADOWS > 0
        uniform mat4 pointShadowMatrix[NUM_POINT_LIGHT_SHADOWS];
      #endif`,
    after: {
      logdepthbuf_fragment: `
        vec4 hitClip = projectionMatrix * vec4(hitView, 1.0);
        gl_FragDepth = 0.5 * hitClip.z / hitClip.w + 0.5;`,
      // These hide the varyings of the same names.
      normal_fragment_begin: `
        normal = nonPerturbedNormal = hitNormal;
        vec3 vViewPosition = -hitView;
        vec3 hitWorld = (hitView - viewMatrix[3].xyz) * mat3(viewMatrix);
        vec3 hitOut = hitNormal * mat3(viewMatrix);
        ${shadowsOf('NUM_DIR_LIGHT_SHADOWS', 'vDirectionalShadowCoord', 'directionalShadowMatrix', 'directionalLightShadows')}
        ${shadowsOf('NUM_SPOT_LIGHT_SHADOWS', 'vSpotLightCoord', 'spotLightMatrix', 'spotLightShadows')}
        ${shadowsOf('NUM_POINT_LIGHT_SHADOWS', 'vPointShadowCoord', 'pointShadowMatrix', 'pointLightShadows')}`,
    },
  },
};
