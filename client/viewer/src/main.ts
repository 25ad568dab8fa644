// The viewer's page, and its commands.

import type {Liquids} from './drawables/view';
import {describeError} from './service/client';
import {App} from './ui/app';
import {bindCommands, type Command} from './ui/commands';
import {find} from './ui/dom';
import {Notices} from './ui/notices';
import {WORLD} from './ui/plots';

const ZOOM_STEP = 1.25;

function timeCommands(app: App): Command[] {
  const {playback, timeline} = app;
  return [
    {id: 'play', key: ' ', does: 'Play or pause', run: () => playback.togglePlay()},
    {id: 'step', key: '.', does: 'Take one step', repeats: true, run: () => playback.step()},
    {key: '>', does: 'Step one second', repeats: true, run: () => playback.step(1)},
    {
      id: 'back',
      key: ',',
      does: 'Look one step back',
      repeats: true,
      run: () => playback.lookBack(),
    },
    {key: '<', does: 'Look one second back', repeats: true, run: () => playback.lookBack(1)},
    {key: 'home', does: 'Look at the beginning', run: () => timeline.goTo(0)},
    {id: 'live', key: 'end', does: 'Return to the present', run: () => timeline.goLive()},
    {
      id: 'rewind',
      key: 'r',
      does: 'Take the session back to here, for everyone',
      run: () => app.rewind(),
    },
    {id: 'fork', key: 'b', does: 'Branch a new session from here', run: () => app.fork()},
    {key: '[', does: 'Play slower', run: () => playback.changeSpeed(-1)},
    {key: ']', does: 'Play faster', run: () => playback.changeSpeed(1)},
  ];
}

function viewCommands({workbench: {picture}}: App): Command[] {
  const {camera, stage} = picture;
  return [
    {
      id: 'camera',
      key: 'c',
      does: 'Go through the scene’s cameras and the orbit camera',
      run: () => picture.nextCamera(),
    },
    {id: 'frame', key: 'f', does: 'Frame the scene and follow it', run: () => picture.reframe()},
    {key: '1', does: 'Look from the front', run: () => camera.turnTo(0, 5)},
    {key: '3', does: 'Look from the right', run: () => camera.turnTo(90, 5)},
    {key: '7', does: 'Look from above', run: () => camera.turnTo(0, 89.9)},
    {key: '+', does: 'Zoom in', repeats: true, run: () => camera.zoom(ZOOM_STEP)},
    {key: '-', does: 'Zoom out', repeats: true, run: () => camera.zoom(1 / ZOOM_STEP)},
    ...(
      [
        ['skeletons', 's', 'Show bones over meshes', on => (picture.world.overlays.skeletons = on)],
        [
          'contacts',
          'k',
          'Show contacts and their forces',
          on => (picture.annotations.shown.contacts = on),
        ],
        ['paths', 'p', 'Show where things have been', on => (picture.annotations.shown.paths = on)],
        ['velocities', 'v', 'Show velocities', on => (picture.annotations.shown.velocities = on)],
        [
          'handles',
          'h',
          'Show handles on nodes that draw nothing',
          on => (picture.annotations.shown.handles = on),
        ],
        ['grid', 'g', 'Show a grid where there is no ground', on => (stage.showGrid = on)],
      ] satisfies [string, string, string, (on: boolean) => void][]
    ).map(([id, key, does, set]) => {
      const run = (): void => {
        const button = find(id, HTMLButtonElement);
        button.ariaPressed = String(button.ariaPressed !== 'true');
        set(button.ariaPressed === 'true');
        picture.refresh();
      };
      return {id, key, does, run};
    }),
  ];
}

function sessionCommands(app: App): Command[] {
  const {opener, workbench} = app;
  return [
    {id: 'examples', key: 'e', does: 'Open an example', run: () => opener.showGallery()},
    {
      id: 'open',
      key: 'o',
      does: 'Open a scene, a model or a take',
      run: () => opener.chooseFiles(),
    },
    {id: 'scene', key: 'i', does: 'Inspect the whole scene', run: () => workbench.choose(WORLD)},
    {key: 'escape', does: 'Close the inspector', run: () => workbench.choose(undefined)},
    {
      key: 'l',
      does: 'Put this view in the address, as a link',
      run: () => history.replaceState(null, '', app.linkToView()),
    },
    {id: 'share', key: 'u', does: 'Share a link that only views', run: () => app.share()},
    {id: 'end', key: 'delete', does: 'End the session', run: () => app.end()},
  ];
}

const notices = new Notices();
addEventListener('error', event =>
  notices.set('viewer', `The viewer has failed: ${event.message}`),
);
try {
  const app = new App(notices);
  bindCommands([...timeCommands(app), ...viewCommands(app), ...sessionCommands(app)]);
  const liquids = find('liquids', HTMLSelectElement);
  liquids.addEventListener('change', () => app.showLiquidsAs(liquids.value as Liquids));
  await app.run();
} catch (error) {
  notices.set('viewer', describeError(error));
}
