// Starts a session from files that the browser holds, sending those that the server asks for.

import {ConnectError} from '@connectrpc/connect';

import type {CreateSessionResponse} from '../../generated/kinema/v1/service_pb';
import {Storage} from '../../generated/kinema/v1/session_pb';
import {ErrorDetailSchema} from '../../generated/kinema/v1/source_pb';
import type {Kinema} from './client';

export const SCENE_TEXT = /\.(ya?ml|json|txtpb|textproto|pbtxt)$/i;
export const MODEL = /\.(glb|gltf|vrm|bvh|obj|stl|urdf|c3d|trc)$/i;
const CHUNK_BYTES = 1 << 20;
const EXAMPLE_SECONDS = 3600;

/** By a path from the scene's folder. Undefined if there is no such file. */
export type ReadFile = (name: string) => Promise<Blob | undefined>;

async function upload(kinema: Kinema, file: Blob): Promise<string> {
  const data = new Uint8Array(await file.arrayBuffer());
  // Only a secure page can hash, and only a hashed file can go in pieces.
  if (!isSecureContext || data.length <= CHUNK_BYTES)
    return (await kinema.uploadAsset({data})).sha256;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', data));
  const whole = {
    sha256: Array.from(digest, byte => byte.toString(16).padStart(2, '0')).join(''),
    size: BigInt(data.length),
  };
  let reply = await kinema.uploadAsset(whole);
  while (!reply.complete) {
    const start = Number(reply.received);
    reply = await kinema.uploadAsset({
      ...whole,
      offset: reply.received,
      data: data.subarray(start, start + CHUNK_BYTES),
    });
  }
  return reply.sha256;
}

async function textOf(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const marked: Partial<Record<string, string>> = {'255,254': 'utf-16le', '254,255': 'utf-16be'};
  return new TextDecoder(marked[bytes.subarray(0, 2).join()]).decode(bytes);
}

/** A `passing` session is not stored, and ends when it has long been left alone. */
export async function createFromFiles(
  kinema: Kinema,
  name: string,
  read: ReadFile,
  passing: boolean,
): Promise<CreateSessionResponse> {
  const file = await read(name);
  if (!file) throw new Error(`${name} cannot be read`);
  const kind = SCENE_TEXT.test(name)
    ? ({case: 'text', value: {name, content: await textOf(file)}} as const)
    : ({case: 'file', value: name} as const);
  const options = passing ? {storage: Storage.MEMORY, expireSeconds: EXAMPLE_SECONDS} : {};
  const assets = new Map<string, string>();
  for (;;) {
    try {
      return await kinema.createSession({
        source: {kind, assets: Object.fromEntries(assets)},
        options,
      });
    } catch (error) {
      const wanted = ConnectError.from(error)
        .findDetails(ErrorDetailSchema)
        .flatMap(detail => detail.missingAssets)
        .filter(asset => !assets.has(asset.name));
      if (wanted.length === 0) throw error;
      for (const asset of wanted) {
        const content = await read(asset.name);
        assets.set(asset.name, content ? await upload(kinema, content) : '');
      }
    }
  }
}
