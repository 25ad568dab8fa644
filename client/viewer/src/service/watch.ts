// Watches a session for as long as it is wanted, through lost connections and restarts.

import type {Frame} from '../../generated/kinema/v1/frame_pb';
import {Delivery} from '../../generated/kinema/v1/service_pb';
import type {Session} from '../../generated/kinema/v1/session_pb';
import {describeError, isNotFound, type Kinema} from './client';
import {Expander} from './compact';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;
/** A browser would buffer any number of frames, each staler than the last. */
const WINDOW = 6;

export type Link = {state: 'live'} | {state: 'missing'} | {state: 'lost'; reason: string};

export interface Watcher {
  /** The precision is in metres for the compact encoding, or 0 for plain floats. */
  frame: {precision: number; surfaces: boolean};
  /** The most frames in a second, or 0. */
  maxRate: number;
  onLink(link: Link): void;
  onSession(session: Session): void;
  /** A stream's first frame owes nothing to earlier ones: its ids may mean other things. */
  onFrame(frame: Frame, first: boolean, signal: AbortSignal): Promise<void>;
}

async function stream(
  kinema: Kinema,
  name: string,
  watcher: Watcher,
  signal: AbortSignal,
): Promise<void> {
  const {frame: options, maxRate} = watcher;
  const id = {session: name, watchId: crypto.getRandomValues(new Uint32Array(3)).join('-')};
  const request = {...id, delivery: Delivery.LATEST, frame: options, maxRate, window: WINDOW};
  const expander = new Expander();
  const done = new AbortController();
  const abort = (): void => done.abort();
  signal.addEventListener('abort', abort);
  let first = true;
  let messages = 0;
  try {
    for await (const {session, frame} of kinema.watchSession(request, {signal: done.signal})) {
      if (frame) expander.expand(frame);
      if (frame) await watcher.onFrame(frame, first, signal);
      if (signal.aborted) return;
      if (frame && first) watcher.onLink({state: 'live'});
      first &&= !frame;
      if (session) watcher.onSession(session);
      if (++messages % (WINDOW / 2) !== 0) continue;
      // Without it the stream would stand still, so a new one had better start.
      kinema.acknowledgeWatch({...id, messages: BigInt(messages)}, done).catch((error: unknown) => {
        if (!isNotFound(error)) abort();
      });
    }
  } finally {
    // Leaving the loop does not close the request, and a browser allows only six.
    signal.removeEventListener('abort', abort);
    abort();
  }
}

/** Ends only when `signal` aborts, so a session that is created again is picked up. */
export async function watch(
  kinema: Kinema,
  name: string,
  watcher: Watcher,
  signal: AbortSignal,
): Promise<void> {
  let retryMs = FIRST_RETRY_MS;
  const wanted = (): boolean => !signal.aborted;
  while (wanted()) {
    const started = performance.now();
    let link: Link = {state: 'missing'};
    try {
      await stream(kinema, name, watcher, signal);
    } catch (error) {
      if (!isNotFound(error)) link = {state: 'lost', reason: describeError(error)};
    }
    if (!wanted()) return;
    watcher.onLink(link);
    const lasted = performance.now() - started > LONGEST_RETRY_MS;
    retryMs = lasted ? FIRST_RETRY_MS : Math.min(2 * retryMs, LONGEST_RETRY_MS);
    await new Promise(resolve => setTimeout(resolve, retryMs));
  }
}
