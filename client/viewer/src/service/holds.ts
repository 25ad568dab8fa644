// The edits that move what the mouse has taken hold of.

import {Code, ConnectError} from '@connectrpc/connect';
import {Matrix3, Matrix4, Quaternion, Vector3} from 'three';

import {placeNode} from '../render/placements';
import type {Pick} from '../world/picking';
import {quoteName} from './address';
import type {Kinema} from './client';

/** Of the world's time. */
const HOLD_SECONDS = 3;

export interface Hold {
  /** Whether it works by a force, for which time must pass. */
  pulls: boolean;
  moveTo(point: Vector3): Promise<unknown>;
  release(): Promise<unknown>;
}

async function grab(
  kinema: Kinema,
  session: string,
  {address: target, point}: Pick,
): Promise<Hold> {
  const send = (fields: {point?: Vector3; to?: Vector3; seconds?: number}): Promise<unknown> =>
    kinema.editSession({session, edits: [{kind: {case: 'grab', value: {target, ...fields}}}]});
  await send({point, to: point, seconds: HOLD_SECONDS});
  return {pulls: true, moveTo: to => send({to, seconds: HOLD_SECONDS}), release: () => send({})};
}

/** A node's position is in the space of whatever carries it. */
async function place(kinema: Kinema, session: string, {node, address, point}: Pick): Promise<Hold> {
  const name = quoteName(node.name);
  const target = `${address.endsWith(']') ? address : name}.position`;
  const {properties} = await kinema.getSession({
    session,
    properties: [target, `${name}.rotation`, `${name}.scale`],
  });
  const [start, rotation, scale] = properties.map(({value}) => value);
  const local = new Matrix4().compose(
    new Vector3(),
    new Quaternion().fromArray(rotation),
    new Vector3().fromArray(scale),
  );
  const toCarrier = new Matrix3();
  if (!address.endsWith(']'))
    toCarrier.setFromMatrix4(local.multiply(new Matrix4().fromArray(placeNode(node)).invert()));
  const moveTo = (to: Vector3): Promise<unknown> => {
    const value = [...to.sub(point).applyMatrix3(toCarrier).add(new Vector3().fromArray(start))];
    return kinema.editSession({session, edits: [{kind: {case: 'set', value: {target, value}}}]});
  };
  return {pulls: false, moveTo, release: () => Promise.resolve()};
}

/** A body or a thing that bends is pulled, and anything else is put in place. */
export async function takeHold(kinema: Kinema, session: string, picked: Pick): Promise<Hold> {
  try {
    return await grab(kinema, session, picked);
  } catch (error) {
    if (ConnectError.from(error).code !== Code.InvalidArgument) throw error;
    return place(kinema, session, picked);
  }
}
