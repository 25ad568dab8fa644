// The viewer's skinning against the server's, on Khronos's sample models.

import {join} from 'node:path';
import {describe, it} from 'node:test';

import {assertSkinningAgrees} from './support/deformed.mjs';
import {useStudio} from './support/studio.mjs';

/** What CTest takes for a skip. */
const SKIPPED = 77;
const MODELS = [
  'AnimatedMorphCube',
  'BoxAnimated',
  'CesiumMan',
  'Fox',
  'MorphStressTest',
  'RecursiveSkeletons',
  'RiggedFigure',
  'RobotExpressive',
];

const folder = process.env.KINEMA_REFERENCE_DIR;
if (!folder) {
  console.log('Skipped: KINEMA_REFERENCE_DIR is not set');
  process.exit(SKIPPED);
}

describe('reference models', () => {
  const studio = useStudio();
  for (const name of MODELS) {
    it(`${name} agrees with the server`, async () => {
      const file = studio.copy(join(folder, 'data/gltf', `${name}.glb`));
      await assertSkinningAgrees(studio, {model: {file}, play: {}}, 0.7, [[1, 0.5, 1.3]]);
    });
  }
});
