// The viewer's packages, which Node would not find by name from this folder.

export {PNG} from '../../../client/viewer/node_modules/pngjs/lib/png.js';
export * from '../../../client/viewer/node_modules/three/build/three.core.js';
