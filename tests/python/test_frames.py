import numpy as np
import pytest
from support import BALL, EXAMPLES, FALLING, GRAVITY, GROUND, cli_run

import kinema


def test_a_ball_falls_as_galileo_says(client):
    frame = client.create(FALLING).step(seconds=1)
    ball = frame["ball"]
    assert (frame.step, frame.time) == (60, 1)
    assert (ball.position.dtype, ball.position.shape) == (np.float32, (3,))
    # Each of the 240 substeps takes the speed at its end.
    assert ball.position == pytest.approx([0, 10 - GRAVITY / 2, 0], abs=GRAVITY / 2 / 240 + 1e-3)
    assert ball.velocity == pytest.approx([0, -GRAVITY, 0], abs=1e-3)
    assert ball.signals["kinetic_energy"] == pytest.approx(GRAVITY**2, rel=1e-3)
    assert frame.signals["kinetic_energy"] == pytest.approx(GRAVITY**2, rel=1e-3)


@pytest.mark.parametrize("name", ["flag", "fountain", "skinning", "dominoes"])
def test_arrays_hold_the_numbers_that_the_cli_prints(client, name):
    frame = client.create(EXAMPLES / f"{name}.yaml").step(5, vertices=True)
    points = 0
    for key, expected in cli_run(EXAMPLES / f"{name}.yaml", 5)["nodes"].items():
        node = frame[key]
        for field in expected.keys() & {"position", "rotation", "velocity", "points"}:
            actual = getattr(node, field)
            np.testing.assert_array_equal(actual, np.array(expected[field], np.float32))
        assert node.joints.keys() == expected.get("joints", {}).keys()
        for joint, position in node.joints.items():
            assert position == pytest.approx(expected["joints"][joint], abs=1e-6)
        points += len(expected.get("points", []))
    assert points > 50


def test_a_matrix_scales_then_turns_then_moves(client):
    box = {
        "name": "box",
        "position": [1, 2, 3],
        "rotation": {"euler_degrees": [0, 0, 90]},
        "scale": [2, 3, 4],
    }
    lid = {"name": "lid", "parent": "box", "rotation": {"euler_degrees": [0, 0, 45]}}
    frame = client.create({"nodes": [box, lid]}).frame()
    expected = np.array([[0, -3, 0, 1], [2, 0, 0, 2], [0, 0, 4, 3], [0, 0, 0, 1]])
    np.testing.assert_allclose(frame["box"].matrix, expected, atol=1e-6)
    turn = np.identity(4)
    turn[:2, :2] = np.array([[1, -1], [1, 1]]) / np.sqrt(2)
    np.testing.assert_allclose(frame["lid"].matrix, expected @ turn, atol=1e-6)
    assert frame["box"].velocity is None
    assert frame["box"].points.shape == (0, 3)


def test_the_triangles_of_a_sheet_cover_its_area(client):
    sheet = {"name": "sheet", "shape": {"grid": {"size": [2, 3], "resolution": [21, 11]}}}
    node = client.create({"nodes": [sheet | {"cloth": {}}]}).frame()["sheet"]
    a, b, c = node.points[node.triangles].transpose(1, 0, 2)
    assert np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2 == pytest.approx(6)
    node.points[:] = 0
    assert node.array("mesh.vertices.positions").any()


def test_copies_volumes_and_images_have_their_shapes(client):
    nodes = [
        {"name": "row", "shape": {"box": {}}, "copies": {"count": [3, 1, 1], "spacing": 2}},
        {"name": "air", "shape": {"box": {"size": [0.8, 1.6, 2.4]}}, "gas": {"spacing": 0.1}},
        {"name": "cat", "image": {"file": "assets/cat.png", "morph": {"to": "assets/boy.png"}}},
    ]
    frame = client.create({"nodes": nodes}, folder=EXAMPLES).step(vertices=True)
    assert frame["row"].points.tolist() == [[0, 0, 0], [2, 0, 0], [4, 0, 0]]
    assert frame["row"].array("instances.rotations").tolist() == [[0, 0, 0, 1]] * 3
    assert frame["air"].array("volume.density").shape == (24, 16, 8)
    assert frame["air"].array("volume.velocities").shape == (24, 16, 8, 3)
    width, height = np.frombuffer((EXAMPLES / "assets/cat.png").read_bytes(), ">u4", 2, 16)
    pixels = frame["cat"].array("image.pixels")
    assert (pixels.dtype, pixels.shape) == (np.uint8, (height, width, 4))
    for field in ("volume.density", "image.pixels", "points.colors"):
        assert frame["row"].array(field).size == 0
    with pytest.raises(ValueError, match=r"points\.radii"):
        frame["row"].array("radii")


def test_a_frame_has_the_chosen_nodes_and_their_events(client):
    frame = client.create({"nodes": [GROUND, BALL]}).step(seconds=2, nodes="ball", events=True)
    assert list(frame) == ["ball"]
    landing = frame.events[0]
    assert (landing.kind, landing.subject, landing.other) == ("contact_begin", "ground", "ball")
    assert landing.step == pytest.approx(60 * np.sqrt(2 * 9.5 / GRAVITY), abs=1.5)
    with pytest.raises(kinema.InvalidArgumentError, match="bal"):
        client.create(FALLING).frame(nodes=["bal"])
