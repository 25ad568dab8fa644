// The viewer's packages, which Node would not find from this folder.

import {createRequire} from 'node:module';

const load = createRequire(new URL('../../../client/viewer/', import.meta.url));

export const {PNG} = load('pngjs');
export const {Euler, Matrix4, PerspectiveCamera, Quaternion, Vector3} = load('three');
