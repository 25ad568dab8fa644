import json
import shutil
import struct

import numpy as np
import pytest
from relay import Relay
from support import BALL, EXAMPLES, FALLING, GRAVITY, cli_run

import kinema
from kinema import v1


@pytest.mark.parametrize(
    "name",
    [
        "dominoes.yaml",
        "skinning.yaml",
        "robot-arm.yaml",
        "image-morph.yaml",
        "assets/bowl.obj",
        "assets/wave.bvh",
    ],
)
def test_a_file_has_the_hash_that_the_cli_gives(client, name):
    frame = client.create(EXAMPLES / name).step(10, hash=True)
    expected = cli_run(EXAMPLES / name, 10)
    assert frame.hash == expected["hash"]
    assert frame.keys() == expected["nodes"].keys()


def test_a_dictionary_a_message_and_text_are_the_same_scene(client, tmp_path):
    file = tmp_path / "scene.json"
    file.write_text(json.dumps(FALLING))
    wide = tmp_path / "wide.json"
    wide.write_text(json.dumps(FALLING), encoding="utf-16")
    ball = v1.Node(
        name="ball",
        position=v1.Vec3(y=10),
        shape=v1.Shape(sphere=v1.Sphere(radius=0.5)),
        rigid=v1.Rigid(mass=2, can_sleep=False),
    )
    forms = [
        FALLING,
        str(file),
        wide,
        v1.Scene(nodes=[ball]),
        v1.SceneText(content=file.read_text()),
        {"nodes": [ball]},
        {"nodes": (BALL | {"position": np.array([0, 10, 0], np.float32)},)},
    ]
    hashes = {client.create(form).step(30, hash=True).hash for form in forms}
    assert hashes == {cli_run(file, 30)["hash"]}


def test_overrides_change_the_scene(client):
    overrides = {"gravity": [0, -1.62, 0], "ball.rigid.velocity.x": np.float32(3)}
    ball = client.create(FALLING, overrides=overrides).step(seconds=2)["ball"]
    assert ball.velocity == pytest.approx([3, -3.24, 0], abs=1e-3)


def test_validating_gives_the_scene_and_starts_nothing(client):
    assert client.validate(FALLING).nodes[0].position.y == 10
    assert client.sessions() == []


def test_an_error_has_the_path_of_its_field(client):
    with pytest.raises(kinema.InvalidArgumentError, match="nobody") as caught:
        client.create({"nodes": [BALL, {"name": "hat", "parent": "nobody"}]})
    error = caught.value
    assert (error.code, error.field) == ("INVALID_ARGUMENT", "nodes[1].parent")
    assert (error.file, error.line) == (None, None)
    assert "line" not in str(error)


def test_an_error_in_a_file_has_its_line(client, tmp_path):
    file = tmp_path / "bad.yaml"
    file.write_text("nodes:\n  - name: ball\n    shape: {sphere: {radius: -1}}\n")
    with pytest.raises(kinema.InvalidArgumentError) as caught:
        client.validate(file)
    error = caught.value
    assert (error.file, error.line) == (str(file), 3)
    assert error.field == "nodes[0].shape.sphere.radius"


def test_what_is_no_scene_is_refused(client, tmp_path):
    for name in ("absent.yaml", "absent.glb"):
        with pytest.raises(FileNotFoundError):
            client.create(tmp_path / name)
    with pytest.raises(TypeError, match="list"):
        client.create([BALL])
    with pytest.raises(TypeError, match="set"):
        client.create({"nodes": {1}})
    with pytest.raises(kinema.InvalidArgumentError) as caught:
        client.create({"gravity": [0, -GRAVITY, float("nan")]})
    assert caught.value.field.startswith("gravity")
    with pytest.raises(kinema.Error, match=r"absent\.glb"):
        client.create({"nodes": [{"name": "a", "model": {"file": "absent.glb"}}]}, folder=tmp_path)


def test_what_the_server_leaves_out_is_a_warning(client, tmp_path):
    shutil.copy(EXAMPLES / "assets/bowl.obj", tmp_path)
    with pytest.warns(kinema.SceneWarning, match=r"bowl\.mtl") as warnings:
        client.create(tmp_path / "bowl.obj")
    assert warnings[0].filename == __file__


@pytest.mark.parametrize("name", ["wave.bvh", 'a "wavé" 2.bvh', "sub/wave.bvh"])
def test_files_are_found_from_the_folder(client, tmp_path, name):
    (tmp_path / "sub").mkdir()
    shutil.copy(EXAMPLES / "assets/wave.bvh", tmp_path / name)
    node = {"name": "actor", "model": {"file": name}}
    joints = cli_run(EXAMPLES / "assets/wave.bvh", 0)["nodes"]["wave"]["joints"].keys()
    for scene in ({"nodes": [node]}, v1.Scene(nodes=[v1.Node(**node)])):
        assert client.create(scene, folder=tmp_path).frame()["actor"].joints.keys() == joints
    session = client.create({})
    session.edit(kinema.edits.add(node), folder=tmp_path)
    assert session.frame()["actor"].joints.keys() == joints


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("library", ["mtllib ./Art/é.mtl", "mtllib\u00a0art\\é.MTL"])
def test_side_files_are_found_however_they_are_written(client, tmp_path, library):
    (tmp_path / "Art").mkdir()
    shutil.copy(EXAMPLES / "assets/boy.png", tmp_path / "Art/boy.png")
    (tmp_path / "Art/é.mtl").write_bytes(b"newmtl m\nmap_Kd Boy.PNG")
    mesh = f"{library}\nusemtl m\nv 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3"
    (tmp_path / "ü.obj").write_bytes(mesh.encode())
    (tmp_path / "r.urdf").write_text(
        '<robot><link name="a"><visual><geometry><mesh filename="&#252;.obj"/>'
        "</geometry></visual></link></robot>"
    )
    frame = client.create(tmp_path / "r.urdf").step(1, vertices=True)
    assert frame["r"].points[:, 0].max() == 2


def test_a_large_file_goes_in_chunks_and_only_once(client, tmp_path):
    count = 100_000
    corners = np.random.default_rng(1).random((count, 3, 3), np.float32)
    facets = np.zeros(count, [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    facets["corners"] = corners
    file = tmp_path / "shards.stl"
    file.write_bytes(bytes(80) + struct.pack("<I", count) + facets.tobytes())
    node = client.create(file).frame(vertices=True)["shards"]
    np.testing.assert_array_equal(node.points[node.triangles], corners)
    with Relay(client.address) as relay, kinema.Client(relay.address) as other:
        other.validate(file)
    assert [chunk.data for chunk in relay.requests("UploadAsset")] == [b""]


@pytest.mark.parametrize(
    ("name", "written_as"),
    [
        ("notes.txt", "notes.txt"),
        ("private.png", "private.png"),
        ("private.png", "public.png"),
        ("lic.png", "lic.png"),
    ],
)
def test_only_assets_that_the_scene_names_are_sent(client, tmp_path, name, written_as):
    (tmp_path / name).write_text("not for the server")
    with Relay(client.address) as relay, kinema.Client(relay.address) as other:
        relay.ask_for_file("ValidateScene", v1.MissingAsset(name=name, written_as=written_as))
        with pytest.raises(kinema.AccessError, match="was not sent"):
            other.validate({"description": "notes.txt and public.png"}, folder=tmp_path)
    assert relay.requests("UploadAsset") == []
