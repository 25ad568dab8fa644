// The page behind scripts/contact-sheet: steps a session and lays its pictures out in a grid.

import {Vector3} from 'three';

import type {Frame} from '../../generated/kinema/v1/frame_pb';
import {Stage} from '../render/stage';
import {connect, describeError} from '../service/client';
import {loadResources} from '../world/resources';
import {World} from '../world/world';
import type {SheetOptions} from './options';

const GAP = 4;
const TITLE_HEIGHT = 30;
const LABEL_HEIGHT = 24;
const FILL = 0.94;

async function collectFrames(
  {session, from, to, frames}: SheetOptions,
  world: World,
): Promise<Frame[]> {
  const kinema = connect(location.href);
  const rate = (await kinema.getSession({session})).session?.rate ?? 0;
  const collected: Frame[] = [];
  for (let i = 0; i < frames; ++i) {
    const time = frames === 1 ? to : from + ((to - from) * i) / (frames - 1);
    const steps = BigInt(Math.round(time * rate)) - (collected.at(-1)?.step ?? 0n);
    const {frame} = await kinema.stepSession({
      session,
      amount: {case: 'steps', value: steps},
      frame: {},
    });
    if (!frame) throw new Error('the server sent no frame');
    world.receive(
      frame,
      await loadResources(frame.resources.filter(({id}) => !world.resources.has(id))),
    );
    collected.push({...frame, resources: []});
  }
  return collected;
}

function startSheet({
  title,
  frames,
  columns,
  width,
  height,
}: SheetOptions): CanvasRenderingContext2D {
  const canvas = document.createElement('canvas');
  canvas.width = columns * (width + GAP) + GAP;
  canvas.height = TITLE_HEIGHT + Math.ceil(frames / columns) * (height + LABEL_HEIGHT);
  const sheet = canvas.getContext('2d');
  if (!sheet) throw new Error('the sheet is too large');
  sheet.fillStyle = '#111317';
  sheet.fillRect(0, 0, canvas.width, canvas.height);
  sheet.fillStyle = '#e8eaed';
  sheet.font = 'bold 14px sans-serif';
  sheet.fillText(title, GAP + 8, 20);
  sheet.font = '12px sans-serif';
  return sheet;
}

async function drawSheet(options: SheetOptions): Promise<string> {
  const {width, height, columns} = options;
  const world = new World();
  world.overlays.skeletons = options.skeletons;
  const frames = await collectFrames(options, world);

  const stage = new Stage(document.createElement('canvas'), world, 1024);
  const {view} = stage;
  stage.orbiting = options.orbiting;
  stage.resize(width, height);
  view.turnTo(options.azimuthDegrees, options.elevationDegrees);
  const extents = frames.map(frame => {
    world.show(frame);
    return {boxes: world.boxes, middle: world.bounds.getCenter(new Vector3()), empty: world.empty};
  });
  const filled = extents.filter(({empty}) => !empty);
  const framed = filled.length > 0 ? filled : extents;
  const whole = view.poseFor(
    framed.flatMap(({boxes}) => boxes),
    FILL,
  );
  // A following camera keeps one distance, so that sizes can be compared.
  const distance = Math.max(
    ...framed.map(({boxes, middle}) => view.distanceFor(boxes, middle, FILL)),
  );

  const sheet = startSheet(options);
  frames.forEach((frame, i) => {
    world.show(frame);
    if (world.problems.length > 0) console.error(world.problems.join('\n'));
    view.moveTo(options.follow ? {target: extents[i].middle, distance} : whole);
    stage.render();
    const x = GAP + (i % columns) * (width + GAP);
    const y = TITLE_HEIGHT + Math.floor(i / columns) * (height + LABEL_HEIGHT);
    sheet.drawImage(stage.canvas, x, y);
    const through = world.shot && !stage.orbiting ? ` · ${world.shot.name}` : '';
    sheet.fillText(
      `${frame.time.toFixed(2)} s · step ${frame.step}${through}`,
      x + 8,
      y + height + 15,
    );
  });
  return sheet.canvas.toDataURL('image/png').split(',')[1];
}

window.drawContactSheet = options =>
  drawSheet(options).then(
    pngBase64 => ({pngBase64}),
    (error: unknown) => ({error: describeError(error)}),
  );
