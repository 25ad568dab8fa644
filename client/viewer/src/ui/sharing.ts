// A link that lets others watch a session.

import {Access} from '../../generated/kinema/v1/service_pb';
import type {Kinema} from '../service/client';
import {find, setText} from './dom';

const WEEK_SECONDS = 7 * 24 * 3600;

/** `address` is the page's query, with the session and the view. */
export async function share(kinema: Kinema, session: string, address: string): Promise<void> {
  const link = new URL(address, location.href);
  const {guarded} = await kinema.getServer({});
  if (guarded) {
    const {token} = await kinema.createToken({
      session,
      access: Access.VIEW,
      expireSeconds: WEEK_SECONDS,
    });
    link.hash = `token=${encodeURIComponent(token)}`;
  }
  setText(
    find('share-note', HTMLElement),
    guarded
      ? 'For a week, whoever has this link can watch this session, and cannot change it.'
      : 'This server has no token, so whoever can reach it can change the session too. Start it with --token for links that only view.',
  );
  const box = find('share-link', HTMLInputElement);
  box.value = link.href;
  find('share', HTMLDialogElement).showModal();
  box.select();
}
