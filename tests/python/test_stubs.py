import importlib
import re

import pytest
from google.protobuf import descriptor_pb2
from support import PACKAGE, SOURCE, run, run_python

from kinema import v1

STUBS = PACKAGE / "src/kinema/v1"
REMEDY = "the stubs are stale: run client/python/tools/generate.py"


def drop_json_names(messages):
    for message in messages:
        drop_json_names(message.nested_type)
        for field in message.field:
            field.ClearField("json_name")


def test_the_stubs_describe_the_protos(tmp_path):
    protos = sorted(SOURCE.glob("proto/kinema/v1/*.proto"))
    assert {f"{path.stem}_pb2" for path in protos} == {
        path.stem for path in STUBS.glob("*_pb2.py")
    }, REMEDY
    run("protoc", f"-I{SOURCE / 'proto'}", f"-o{tmp_path / 'set'}", *protos)
    for file in descriptor_pb2.FileDescriptorSet.FromString((tmp_path / "set").read_bytes()).file:
        module = importlib.import_module(file.name.replace("/", ".").replace(".proto", "_pb2"))
        stub = descriptor_pb2.FileDescriptorProto.FromString(module.DESCRIPTOR.serialized_pb)
        drop_json_names([*file.message_type, *stub.message_type])
        assert stub == file, REMEDY
        for kind in (*file.message_type, *file.enum_type):
            assert getattr(v1, kind.name) is getattr(module, kind.name)


def test_the_generator_gives_the_committed_files(tmp_path):
    if not re.search(r" 3\.21\.", run("protoc", "--version")):
        pytest.skip("another protoc than Debian 12's writes other text")
    run_python(PACKAGE / "tools/generate.py", "--into", tmp_path)
    fresh, committed = (
        {path.name: path.read_text() for path in folder.glob("*.py*") if path.is_file()}
        for folder in (tmp_path / "kinema/v1", STUBS)
    )
    stale = [name for name in fresh | committed if fresh.get(name) != committed.get(name)]
    assert not stale, REMEDY
