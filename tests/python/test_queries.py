import numpy as np
import pytest
from support import GRAVITY, GROUND

import kinema
from kinema import queries

CRATES = {
    "name": "crates",
    "position": [0, 0.5, 0],
    "shape": {"box": {}},
    "copies": {"count": [1, 2, 1]},
    "rigid": {"mass": 10},
}
DOWN = [0, -1, 0]


@pytest.fixture
def session(client):
    return client.create({"nodes": [GROUND, CRATES]})


def found(answer):
    return [(hit.place, round(hit.distance, 4)) for hit in answer.hits]


def test_rays_meet_what_lies_in_their_way(session):
    first, three, filtered, short = session.query(
        queries.ray([0, 5, 0], DOWN, **options)
        for options in ({}, {"limit": 3}, {"exclude": "crates"}, {"max_distance": 2})
    )
    assert found(first) == [("crates[1]", 3)]
    assert first.truncated
    assert first.hits[0].point == pytest.approx([0, 2, 0])
    assert first.hits[0].normal == pytest.approx([0, 1, 0])
    assert found(three) == [("crates[1]", 3), ("crates[0]", 4), ("ground", 5)]
    assert found(filtered) == [("ground", 5)]
    assert found(short) == []


def test_shapes_are_written_as_in_a_scene(session):
    ball = queries.cast({"sphere": {"radius": 0.5}}, [0, 5, 0], DOWN)
    assert found(session.query(ball)) == [("crates[1]", 2.5)]
    on_edge = {"euler_degrees": [0, 0, 45]}
    quaternion = np.array([0, 0, np.sin(np.pi / 8), np.cos(np.pi / 8)])
    for rotation in (on_edge, quaternion):
        box = queries.cast({"box": {"size": 1}}, [9, 5, 0], DOWN, rotation=rotation)
        assert session.query(box).hits[0].distance == pytest.approx(5 - np.sqrt(0.5), abs=1e-3)
    sunk = queries.overlap({"box": {"size": [1, 2, 1]}}, [9, 0.75, 0])
    assert found(session.query(sunk)) == [("ground", -0.25)]
    with pytest.raises(ValueError, match="blob"):
        queries.overlap({"blob": {}}, [0, 0, 0])


def test_points_find_what_is_near_and_around(session):
    near = queries.closest([3.5, 6, 0], only=["crates"])
    assert found(session.query(near)) == [("crates[1]", 5)]
    assert found(session.query(queries.inside([0.4, 0.5, 0]))) == [("crates[0]", -0.1)]


def test_contacts_bear_the_weight(session):
    session.advance(seconds=2)
    answer, events = session.query([queries.contacts(), queries.events(after_step=0)])
    assert answer.step == 120
    loads = {contact.other: contact.force[1] for contact in answer.contacts}
    assert loads == pytest.approx({"crates[0]": 20 * GRAVITY, "crates[1]": 10 * GRAVITY}, rel=0.01)
    assert answer.contacts[0].points.shape == (4, 3)
    assert answer.contacts[0].normal_forces.sum() == pytest.approx(20 * GRAVITY, rel=0.01)
    assert [event.kind for event in events.events] == ["contact_begin"] * 2


def test_a_pendulum_has_the_dynamics_of_the_textbook(client):
    joints = [{"name": "arm", "hinge": {"axis": [0, 0, 1]}}]
    link = {"name": "arm", "mass": 3, "center_of_mass": [0, -2, 0]}
    rig = {"name": "rig", "skeleton": {"joints": joints}, "articulation": {"links": [link]}}
    session = client.create({"nodes": [rig]})
    held = session.query(queries.inverse_dynamics("rig", positions=[0.5])).dynamics
    assert held.coordinates == ["arm"]
    assert held.efforts == pytest.approx([3 * GRAVITY * 2 * np.sin(0.5)], rel=1e-3)
    free = session.query(queries.forward_dynamics("rig", positions=[0.5])).dynamics
    assert free.accelerations == pytest.approx([-GRAVITY / 2 * np.sin(0.5)], rel=1e-3)


def test_a_wrong_query_is_named(session):
    with pytest.raises(kinema.InvalidArgumentError) as caught:
        session.query([queries.contacts(), queries.ray([0, 0, 0], [0, 0, 0])])
    assert caught.value.field == "queries[1].ray_cast.direction"
