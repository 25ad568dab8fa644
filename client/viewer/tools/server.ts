// Runs a private kinema-server on loopback, for tests and contact sheets.

import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {existsSync} from 'node:fs';
import {constants} from 'node:os';
import {join} from 'node:path';
import {createInterface} from 'node:readline';
import {fileURLToPath} from 'node:url';

export interface Server {
  /** The viewer's address, ending in a slash. */
  web: string;
  /** HOST:PORT. */
  grpc: string;
  stop(): Promise<void>;
}

/** The path of a built program, in `KINEMA_BUILD_DIR` or else build/release. */
export function program(name: string): string {
  const release = fileURLToPath(new URL('../../../build/release', import.meta.url));
  const path = join(process.env.KINEMA_BUILD_DIR ?? release, 'bin', name);
  if (!existsSync(path)) throw new Error(`${path} is not built; run scripts/setup`);
  return path;
}

// A signal would otherwise end this process without the exit handlers that stop its children.
for (const signal of ['SIGHUP', 'SIGTERM'] as const) {
  process.once(signal, () => process.exit(128 + constants.signals[signal]));
}

export async function startServer(webPort = 0, flags: string[] = []): Promise<Server> {
  const child = spawn(
    program('kinema-server'),
    ['--ignore-environment', '--listen=127.0.0.1:0', `--web=127.0.0.1:${webPort}`, ...flags],
    {stdio: ['ignore', 'pipe', 'pipe']},
  );
  const closed = once(child, 'close');
  const kill = (): void => void child.kill();
  process.once('exit', kill);
  const stop = async (): Promise<void> => {
    process.off('exit', kill);
    kill();
    await closed;
  };
  let log = '';
  child.stderr.on('data', (text: Buffer) => (log = (log + text.toString()).slice(-4000)));

  let web = '';
  for await (const line of createInterface(child.stdout)) {
    const [kind, address] = line.split(' ');
    if (kind === 'web') web = address;
    if (kind === 'grpc') {
      child.stdout.resume();
      return {web, grpc: address, stop};
    }
  }
  await stop();
  throw new Error(`kinema-server did not start:\n${log}`);
}
