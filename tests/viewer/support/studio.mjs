// A real server, a real browser, and the moves that tests make with them.

import assert from 'node:assert/strict';
import {execFile} from 'node:child_process';
import {copyFileSync, mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {basename, join} from 'node:path';
import {after, afterEach, before, beforeEach} from 'node:test';
import {promisify} from 'node:util';

import {connect, listAllSessions} from '../../../client/viewer/src/service/client.ts';
import {launchBrowser} from '../../../client/viewer/tools/browser.ts';
import {program, startServer} from '../../../client/viewer/tools/server.ts';
import {Lens} from './outline.mjs';
import {Screenshot} from './screenshot.mjs';

export const SMALL_WINDOW = {width: 480, height: 400};
export const FROM_THE_FRONT = {eye: [0, 0, 6], target: [0, 0, 0]};
/** Only ends a wait that has hung. */
export const PATIENCE_MS = 120_000;

class Studio {
  /** Uncaught errors and those that three.js logs, such as a shader that does not compile. */
  errors = [];

  async start() {
    this.folder = mkdtempSync(join(tmpdir(), 'kinema-viewer-'));
    await this.startServer();
    this.browser = await launchBrowser();
  }

  async stop() {
    await this.browser?.close();
    await this.server?.stop();
    rmSync(this.folder, {recursive: true});
  }

  async startServer(webPort, flags) {
    this.server = await startServer(webPort, flags);
    this.kinema = connect(this.server.web, () => process.env.KINEMA_TOKEN);
  }

  async newPage() {
    const page = await this.browser.newPage({viewport: SMALL_WINDOW, reducedMotion: 'reduce'});
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', error => this.errors.push(error.message));
    page.on('console', message => {
      if (message.type() === 'error' && message.text().includes('THREE')) {
        this.errors.push(message.text());
      }
    });
    return page;
  }

  /** Leaves no page and no session for the next test. */
  async tidy() {
    for (const context of this.browser.contexts()) await context.close();
    for (const {name} of await listAllSessions(this.kinema)) {
      await this.kinema.deleteSession({session: name});
    }
  }

  write(name, content) {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  /** Puts a file beside the scenes, and returns the name that they know it by. */
  copy(path) {
    copyFileSync(path, join(this.folder, basename(path)));
    return basename(path);
  }

  async create(name, scene) {
    const file = this.write('scene.json', JSON.stringify(scene));
    const words = ['create', file, '--name', name, '--server', this.server.grpc];
    await promisify(execFile)(program('kinema'), words);
    this.name = name;
  }

  async session() {
    return (await this.kinema.getSession({session: this.name})).session;
  }

  step(seconds) {
    return this.kinema.stepSession({session: this.name, amount: {case: 'seconds', value: seconds}});
  }

  edit(kind, value) {
    return this.kinema.editSession({session: this.name, edits: [{kind: {case: kind, value}}]});
  }

  set(target, ...value) {
    return this.edit('set', {target, value});
  }

  /** Without a `view`, the viewer chooses its own. */
  async open(view, page = this.page) {
    const address = new URLSearchParams({session: this.name, ...view});
    await page.goto(`${this.server.web}?${address}`);
  }

  /** The picture, once it shows the session's present state. */
  async shoot(page = this.page) {
    const {revision} = await this.session();
    const canvas = page.locator(`#picture[data-revision="${revision}"][aria-busy="false"]`);
    return new Screenshot(await page.screenshot({clip: await canvas.boundingBox()}));
  }

  /** Creates a session of these nodes and looks at it. */
  async show(nodes, view = FROM_THE_FRONT) {
    await this.create('test', {gravity: [0, 0, 0], nodes});
    await this.open(view);
    const shot = await this.shoot();
    return {shot, lens: new Lens(view, shot)};
  }
}

/** Call inside `describe`. Each test gets a new `page` and a server without sessions. */
export function useStudio() {
  const studio = new Studio();
  before(() => studio.start());
  after(() => studio.stop());
  beforeEach(async () => {
    await studio.tidy();
    studio.page = await studio.newPage();
  });
  afterEach(() => assert.deepEqual(studio.errors.splice(0), []));
  return studio;
}
