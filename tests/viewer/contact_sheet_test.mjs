// scripts/contact-sheet, run as a user runs it.

import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {after, describe, it} from 'node:test';
import {fileURLToPath} from 'node:url';

import {signGltf} from './support/models.mjs';
import {assertNear, matt, PAINTS, Screenshot} from './support/screenshot.mjs';

const SCRIPT = fileURLToPath(new URL('../../scripts/contact-sheet', import.meta.url));
const [WIDTH, HEIGHT, GAP, TITLE, LABEL] = [200, 120, 4, 30, 24];
const SMALL = ['--size', `${WIDTH}x${HEIGHT}`, '--view', 'front'];

function cell(column, row) {
  const [left, top] = [GAP + column * (WIDTH + GAP), TITLE + row * (HEIGHT + LABEL)];
  return {left, top, width: WIDTH, height: HEIGHT};
}

describe('contact-sheet', () => {
  const folder = mkdtempSync(join(tmpdir(), 'kinema-sheet-'));
  after(() => rmSync(folder, {recursive: true}));
  const run = (...words) => spawnSync(SCRIPT, words, {cwd: folder, encoding: 'utf8'});
  const draw = (...words) => {
    const {status, stdout, stderr} = run(...words, ...SMALL);
    assert.deepEqual({status, stderr}, {status: 0, stderr: ''});
    return new Screenshot(readFileSync(join(folder, stdout.trim())));
  };
  const tracks = [{property: 'position.x', formula: 't'}];
  const nodes = [{name: 'ball', shape: {sphere: {}}, material: matt('red'), tracks}];
  writeFileSync(join(folder, 'slide.json'), JSON.stringify({nodes}));

  it('draws evenly spaced times from one camera, each with its own label', () => {
    const sheet = draw('slide.json', '--frames', '4', '--columns', '2');
    assert.ok(existsSync(join(folder, 'slide.png')));
    assert.deepEqual([sheet.width, sheet.height], [cell(2, 2).left, cell(2, 2).top]);
    const cells = [cell(0, 0), cell(1, 0), cell(0, 1), cell(1, 1)];
    const places = cells.map(region => sheet.blob('red', region).x - region.left);
    const stride = (places[3] - places[0]) / 3;
    assert.ok(stride > 25, `the ball moves ${stride} pixels a picture`);
    places.forEach((x, i) => assertNear(x, places[0] + i * stride, 1, `ball ${i}`));

    const labels = cells.map(region =>
      [...sheet.pixels({...region, top: region.top + HEIGHT, height: LABEL})]
        .map(pixel => (sheet.brightness(pixel) > 128 ? '#' : ' '))
        .join(''),
    );
    assert.ok(labels.every(label => label.includes('#')));
    assert.equal(new Set(labels).size, 4);
  });

  it('follows the subject, and overrides fields', () => {
    const green = 'ball.material.color=[0, 1, 0]';
    const sheet = draw('slide.json', '--frames', '2', '--follow', '--set', green, '-o', 'b.png');
    for (const region of [cell(0, 0), cell(1, 0)]) {
      assertNear(sheet.blob('green', region).x - region.left, WIDTH / 2, 2, 'the ball');
    }
  });

  it('draws a model file by itself', () => {
    writeFileSync(join(folder, 'sign.gltf'), signGltf());
    const sheet = draw('sign.gltf', '--frames', '1');
    for (const hue of Object.keys(PAINTS)) assert.ok(sheet.blob(hue).area > 1000, hue);
  });

  it('fails with the scene’s own error, and writes nothing', () => {
    writeFileSync(join(folder, 'bad.yaml'), 'nodes:\n  - name: a\n    postion: [0, 0, 0]\n');
    const {status, stderr} = run('bad.yaml');
    assert.equal(status, 1);
    assert.match(stderr, /bad\.yaml:3.*postion/);
    assert.ok(!existsSync(join(folder, 'bad.png')));
  });

  it('refuses a wrong call', () => {
    const {status, stderr} = run('slide.json', '--frames', 'many');
    assert.equal(status, 2);
    assert.match(stderr, /--frames takes a number from 1 to 64/);
  });
});
