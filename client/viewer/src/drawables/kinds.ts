// The one list of drawables. A kind that frame.proto gains fails the type check until it is here.

import {type Drawable, ShapeKind} from '../../generated/kinema/v1/frame_pb';
import {CameraView} from './camera';
import {CurvesView} from './curves';
import {GroundView} from './ground';
import {ImageView} from './image';
import {LightView} from './light';
import {LiquidView} from './liquid';
import {MeshView} from './mesh';
import {PointsView} from './points';
import {ShapeView} from './shape';
import {SkeletonView} from './skeleton';
import {SolidView} from './solid';
import {areStrands, StrandsView} from './strands';
import {type DrawableView, type DrawContext, meltsTogether} from './view';
import {VolumeView} from './volume';

export function createView(kind: Drawable['kind'], context: DrawContext): DrawableView<unknown> {
  switch (kind.case) {
    case 'shape':
      return kind.value.kind === ShapeKind.PLANE
        ? new GroundView(context)
        : new ShapeView(kind.value);
    case 'mesh':
      return new MeshView(kind.value, context);
    case 'skeleton':
      return new SkeletonView(kind.value, context);
    case 'points':
      return meltsTogether(kind.value, context)
        ? new LiquidView(kind.value)
        : new PointsView(kind.value);
    case 'curves':
      return areStrands(kind.value) ? new StrandsView(kind.value, context) : new CurvesView();
    case 'volume':
      return kind.value.distances.length > 0
        ? new SolidView(kind.value)
        : new VolumeView(kind.value);
    case 'image':
      return new ImageView(kind.value);
    case 'camera':
      return new CameraView();
    case 'light':
      return new LightView();
    case undefined:
      throw new Error('it is of a kind that this viewer does not know');
  }
}
