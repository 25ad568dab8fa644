// Starts the system's Chromium without a window, a GPU or any traffic of its own.

import {existsSync} from 'node:fs';
import {delimiter, join} from 'node:path';

import {type Browser, chromium} from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path =
    process.env.KINEMA_CHROMIUM ??
    NAMES.flatMap(name => folders.map(folder => join(folder, name))).find(existsSync);
  if (!path) throw new Error('Chromium is not on PATH; install it or set KINEMA_CHROMIUM');
  return path;
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-gpu',
      '--disable-quic',
      '--disable-sync',
      '--enable-unsafe-swiftshader',
      '--no-first-run',
    ],
  });
}
