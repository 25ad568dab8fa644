// The program behind scripts/contact-sheet.

import {spawnSync} from 'node:child_process';
import {writeFileSync} from 'node:fs';
import {basename, parse} from 'node:path';
import {parseArgs} from 'node:util';

import type {SheetOptions} from '../src/sheet/options';
import {launchBrowser} from './browser';
import {program, startServer} from './server';

const USAGE = `Draws a scene, model or clip at several times, as one grid of pictures.

Usage: scripts/contact-sheet FILE [OPTION]...

  -o, --output FILE   the PNG to write (default: FILE's name with .png, in this folder)
  --time S            the time of the last picture (default 3)
  --from S            the time of the first picture (default 0)
  --frames N          how many pictures, from 1 to 64 (default 8)
  --columns N         pictures in a row (default up to 4)
  --size WxH          each picture's size in pixels (default 400x300)
  --view VIEW         front, back, left, right, top, or AZIMUTH,ELEVATION in degrees
                      (default: through the scene's camera, or else 35,18)
  --follow            frame each picture by itself, not the whole motion or the camera's view
  --skeletons         draw bones over meshes
  --set FIELD=VALUE   change a field of the scene; may be repeated

Example: scripts/contact-sheet examples/fountain.yaml --time 2 --view front -o fountain.png`;

const VIEWS: Partial<Record<string, string>> = {
  front: '0,5',
  right: '90,5',
  back: '180,5',
  left: '-90,5',
  top: '0,89.9',
};
const SESSION = 'sheet';

interface Call {
  file: string;
  output: string;
  overrides: string[];
  options: SheetOptions;
}

function numberIn(option: string, text: string | undefined, least: number, most: number): number {
  const value = text?.trim() ? Number(text) : NaN;
  if (value >= least && value <= most) return value;
  throw new Error(`--${option} takes a number from ${least} to ${most}, not "${text ?? ''}"`);
}

/** Undefined if only help was asked for. */
function readCall(): Call | undefined {
  const {values, positionals} = parseArgs({
    allowPositionals: true,
    options: {
      output: {type: 'string', short: 'o'},
      time: {type: 'string', default: '3'},
      from: {type: 'string', default: '0'},
      frames: {type: 'string', default: '8'},
      columns: {type: 'string'},
      size: {type: 'string', default: '400x300'},
      view: {type: 'string'},
      follow: {type: 'boolean', default: false},
      skeletons: {type: 'boolean', default: false},
      set: {type: 'string', multiple: true, default: []},
      help: {type: 'boolean', short: 'h'},
    },
  });
  if (values.help) return undefined;
  if (positionals.length !== 1) throw new Error('name one FILE');
  const [file] = positionals;
  const output = values.output ?? `${parse(file).name}.png`;
  if (!output.endsWith('.png')) throw new Error('--output takes a name that ends in .png');
  const frames = Math.round(numberIn('frames', values.frames, 1, 64));
  const evenColumns = Math.ceil(frames / Math.ceil(frames / 4));
  const to = numberIn('time', values.time, 0, 1e6);
  const [width, height] = values.size.split('x');
  const side = values.view ?? '35,18';
  const view = (VIEWS[side] ?? side).split(',');
  if (view.length !== 2) throw new Error(`--view takes a side or two angles, not "${side}"`);
  const options: SheetOptions = {
    session: SESSION,
    title: [basename(file), ...values.set].join('   '),
    from: numberIn('from', values.from, 0, to),
    to,
    frames,
    columns: Math.round(numberIn('columns', values.columns ?? String(evenColumns), 1, 64)),
    width: Math.round(numberIn('size', width, 64, 4096)),
    height: Math.round(numberIn('size', height, 64, 4096)),
    orbiting: values.view !== undefined || values.follow,
    azimuthDegrees: numberIn('view', view[0], -360, 360),
    elevationDegrees: numberIn('view', view[1], -89.9, 89.9),
    follow: values.follow,
    skeletons: values.skeletons,
  };
  return {file, output, overrides: values.set, options};
}

async function draw(web: string, options: SheetOptions): Promise<Buffer> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    page.on('console', message => {
      if (message.type() === 'error') console.error(message.text());
    });
    const response = await page.goto(`${web}sheet.html`);
    if (!response?.ok())
      throw new Error('the viewer is not built; configure with KINEMA_VIEWER=ON');
    const sheet = await page.evaluate(given => window.drawContactSheet(given), options);
    if ('error' in sheet) throw new Error(sheet.error);
    return Buffer.from(sheet.pngBase64, 'base64');
  } finally {
    await browser.close();
  }
}

async function run({file, output, overrides, options}: Call): Promise<void> {
  const server = await startServer();
  try {
    const sets = overrides.flatMap(override => ['--set', override]);
    const created = spawnSync(
      program('kinema'),
      ['create', file, '--name', SESSION, '--server', server.grpc, ...sets],
      {stdio: ['ignore', 'ignore', 'inherit']},
    );
    if (created.status !== 0) throw new Error(`${file} did not load`);
    writeFileSync(output, await draw(server.web, options));
    console.log(output);
  } finally {
    await server.stop();
  }
}

let call: Call | undefined;
try {
  call = readCall();
  if (call) await run(call);
  else console.log(USAGE);
} catch (error) {
  const hint = call ? '' : ' (see --help)';
  console.error(`contact-sheet: ${error instanceof Error ? error.message : String(error)}${hint}`);
  process.exitCode = call ? 1 : 2;
}
