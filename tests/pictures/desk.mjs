// A folder, and the command line at work in it.

import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import {afterEach, beforeEach} from 'node:test';

import {program} from '../../client/viewer/tools/server.ts';

export const HUMANOID = resolve('examples/assets/humanoid.glb');

export function example(name) {
  return resolve(`examples/${name}.yaml`);
}

class Desk {
  path(name) {
    return join(this.folder, name);
  }

  read(name, encoding) {
    return readFileSync(this.path(name), encoding);
  }

  write(name, content) {
    writeFileSync(this.path(name), content);
    return name;
  }

  list(name = '') {
    return readdirSync(this.path(name)).sort();
  }

  scene(nodes, rest) {
    return this.write('scene.json', JSON.stringify({nodes, ...rest}));
  }

  spawn(command, words) {
    return spawnSync(command, words.map(String), {
      cwd: this.folder,
      encoding: 'utf8',
      maxBuffer: 1 << 30,
    });
  }

  try(...words) {
    return this.spawn(program('kinema'), words);
  }

  run(...words) {
    const result = this.try(...words);
    assert.equal(result.status, 0, result.stderr);
    return result;
  }

  /** What `kinema run` prints. */
  frames(file, ...words) {
    return this.run('run', file, '--json', ...words)
      .stdout.trim()
      .split('\n')
      .map(JSON.parse);
  }
}

/** Call inside `describe`. Each test gets an empty folder. */
export function useDesk() {
  const desk = new Desk();
  beforeEach(() => (desk.folder = mkdtempSync(join(tmpdir(), 'kinema-pictures-'))));
  afterEach(() => rmSync(desk.folder, {recursive: true}));
  return desk;
}

export function assertSamePoint(actual, expected, tolerance, what) {
  const gap = Math.hypot(...expected.map((part, i) => part - actual[i]));
  assert.ok(gap <= tolerance, `${what} is at ${actual}, and not at ${expected}`);
}

export function boundsOf(points) {
  const extreme = pick =>
    [0, 1, 2].map(i => points.reduce((best, point) => pick(best, point[i]), points[0][i]));
  return [extreme(Math.min), extreme(Math.max)];
}
