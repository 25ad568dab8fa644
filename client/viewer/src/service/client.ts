// The connection to the server, and its errors in words.

import {type Client, Code, ConnectError, createClient} from '@connectrpc/connect';
import {createGrpcWebTransport} from '@connectrpc/connect-web';

import {KinemaService, type Session} from '../../generated/kinema/v1/service_pb';

export type Kinema = Client<typeof KinemaService>;

/** `address` is that of a page which the server serves. */
export function connect(address: string): Kinema {
  const baseUrl = new URL('.', address).href;
  return createClient(KinemaService, createGrpcWebTransport({baseUrl}));
}

export async function listAllSessions(kinema: Kinema): Promise<Session[]> {
  const sessions: Session[] = [];
  let pageToken = '';
  do {
    const page = await kinema.listSessions({pageSize: 1000, pageToken}, {timeoutMs: 10_000});
    sessions.push(...page.sessions);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return sessions;
}

export function isNotFound(error: unknown): boolean {
  return error instanceof ConnectError && error.code === Code.NotFound;
}

export function describeError(error: unknown): string {
  if (!(error instanceof ConnectError))
    return error instanceof Error ? error.message : String(error);
  // Browsers report every network failure as a TypeError, each in words of its own.
  if (error.cause instanceof TypeError || error.code === Code.Unavailable) {
    return 'The server cannot be reached';
  }
  return error.rawMessage || `The server answered "${Code[error.code]}"`;
}
