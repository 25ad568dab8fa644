// The viewer's page, and its commands.

import {describeError} from './service/client';
import {App} from './ui/app';
import {bindCommands, type Command} from './ui/commands';
import {find} from './ui/dom';
import {Notices} from './ui/notices';

const ZOOM_STEP = 1.25;

/** Flips a toggle button, and returns its new state. */
function toggle(id: string): boolean {
  const button = find(id, HTMLButtonElement);
  const pressed = button.getAttribute('aria-pressed') !== 'true';
  button.setAttribute('aria-pressed', String(pressed));
  return pressed;
}

function commandsOf({playback, picture}: App): Command[] {
  const {camera} = picture;
  const toggleSkeletons = (): void => {
    picture.world.overlays.skeletons = toggle('skeletons');
    picture.refresh();
  };
  const toggleGrid = (): void => {
    picture.stage.showGrid = toggle('grid');
    picture.redraw();
  };
  const linkView = (): void => {
    const address = new URLSearchParams(location.search);
    if (picture.showsShot) for (const name of ['eye', 'target']) address.delete(name);
    else camera.writeTo(address);
    history.replaceState(null, '', `?${address.toString().replaceAll('%2C', ',')}`);
  };
  return [
    {id: 'play', key: ' ', does: 'Play or pause', run: () => playback.togglePlay()},
    {id: 'step', key: '.', does: 'Take one step', repeats: true, run: () => playback.step()},
    {key: '>', does: 'Step one second', repeats: true, run: () => playback.step(1)},
    {key: '[', does: 'Play slower', run: () => playback.changeSpeed(-1)},
    {key: ']', does: 'Play faster', run: () => playback.changeSpeed(1)},
    {
      id: 'camera',
      key: 'c',
      does: 'Switch between the scene’s camera and the orbit camera',
      run: () => picture.orbit(!picture.stage.orbiting),
    },
    {id: 'frame', key: 'f', does: 'Frame the scene and follow it', run: () => picture.reframe()},
    {key: '1', does: 'Look from the front', run: () => camera.turnTo(0, 5)},
    {key: '3', does: 'Look from the right', run: () => camera.turnTo(90, 5)},
    {key: '7', does: 'Look from above', run: () => camera.turnTo(0, 89.9)},
    {key: '+', does: 'Zoom in', repeats: true, run: () => camera.zoom(ZOOM_STEP)},
    {key: '-', does: 'Zoom out', repeats: true, run: () => camera.zoom(1 / ZOOM_STEP)},
    {id: 'skeletons', key: 's', does: 'Show bones over meshes', run: toggleSkeletons},
    {id: 'grid', key: 'g', does: 'Show a grid where there is no ground', run: toggleGrid},
    {key: 'l', does: 'Put this view in the address, as a link', run: linkView},
  ];
}

const notices = new Notices();
addEventListener('error', event =>
  notices.set('viewer', `The viewer has failed: ${event.message}`),
);
try {
  const app = new App(notices);
  bindCommands(commandsOf(app));
  await app.run();
} catch (error) {
  notices.set('viewer', describeError(error));
}
