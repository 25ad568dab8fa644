// The connection to the server, and its errors in words.

import {type Client, Code, ConnectError, createClient, type Interceptor} from '@connectrpc/connect';
import {createGrpcWebTransport} from '@connectrpc/connect-web';

import {KinemaService} from '../../generated/kinema/v1/service_pb';
import type {Session} from '../../generated/kinema/v1/session_pb';

export type Kinema = Client<typeof KinemaService>;

/** `address` is that of a page which the server serves. */
export function connect(address: string, token?: () => string | undefined): Kinema {
  const baseUrl = new URL('.', address).href;
  const authorize: Interceptor = next => request => {
    const bearer = token?.();
    if (bearer) request.header.set('Authorization', `Bearer ${bearer}`);
    return next(request);
  };
  return createClient(KinemaService, createGrpcWebTransport({baseUrl, interceptors: [authorize]}));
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
  if (error.code === Code.Unauthenticated) {
    return 'This server needs a valid token. Open the link that it printed, or one that was shared';
  }
  if (error.code === Code.PermissionDenied && error.rawMessage.includes('only view'))
    return 'This link may only view';
  // The page makes one edit at a time.
  return (
    error.rawMessage.replace(/^edits\[0\][\w.]*: /, '') ||
    `The server answered "${Code[error.code]}"`
  );
}
