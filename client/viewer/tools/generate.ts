// Fills generated/ from proto/, with the frame's bulk arrays retyped as bytes.
//
// A packed array of 4-byte numbers is the same on the wire as a `bytes` field. Read as bytes, it
// goes to the GPU without each number first becoming a JavaScript value.

import {execFileSync} from 'node:child_process';
import {fileURLToPath} from 'node:url';

import {fromBinary, toBinary} from '@bufbuild/protobuf';
import {
  FieldDescriptorProto_Label as Label,
  FieldDescriptorProto_Type as Type,
  FileDescriptorSetSchema,
} from '@bufbuild/protobuf/wkt';

const FRAME_FILES = ['kinema/v1/frame.proto', 'kinema/v1/resource.proto'];
/** Their arrays hold a few numbers each, which are handier as they are. */
const SMALL_MESSAGES = [
  'Appearance',
  'LightDrawable',
  'NodeFrame',
  'RigJoint',
  'ShapeDrawable',
  'Texture',
];
const TEMPLATE = {
  version: 'v2',
  clean: true,
  plugins: [{local: 'protoc-gen-es', out: 'generated', opt: 'target=ts'}],
};

function buf(words: string[], input?: Uint8Array): Buffer {
  const cwd = fileURLToPath(new URL('..', import.meta.url));
  return execFileSync('buf', words, {cwd, input, maxBuffer: 1 << 28});
}

const schema = fromBinary(FileDescriptorSetSchema, buf(['build', '../../proto', '-o', '-']));
const bulkFields = schema.file
  .filter(file => FRAME_FILES.includes(file.name))
  .flatMap(file => file.messageType)
  .filter(message => !SMALL_MESSAGES.includes(message.name))
  .flatMap(message => message.field)
  .filter(
    field => field.label === Label.REPEATED && [Type.FLOAT, Type.FIXED32].includes(field.type),
  );
for (const field of bulkFields) {
  field.label = Label.OPTIONAL;
  field.type = Type.BYTES;
}
buf(
  ['generate', '-', '--template', JSON.stringify(TEMPLATE)],
  toBinary(FileDescriptorSetSchema, schema),
);
