import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import BALL, DOOMED, EXAMPLES, FALLING, WEIGHTLESS, cli_frames, cli_run, wait_until

import kinema
from kinema import edits

DOMINOES = EXAMPLES / "dominoes.yaml"


@pytest.fixture(scope="module")
def hashes():
    frames = cli_frames("run", DOMINOES, "--steps", 30, "--every", 1 / 60)
    return [frame["hash"] for frame in frames]


def test_a_block_deletes_only_what_it_made(client):
    with client.create(FALLING, name="mine") as session:
        with client.session("mine"):
            pass
        with pytest.raises(kinema.AlreadyExistsError):
            client.create(FALLING, name="mine")
        with pytest.raises(KeyError), session.fork(name="twig"):
            raise KeyError
        assert [one.name for one in client.sessions()] == ["mine"]
    with pytest.raises(kinema.NotFoundError):
        session.step()


def test_a_block_spares_a_later_session_of_its_name(client):
    with client.create(FALLING, name="mine") as session:
        session.delete()
        later = client.create(FALLING, name="mine")
    assert later.step().step == 1


def test_listing_crosses_pages_and_follows_labels(client):
    names = [f"é {index:03}" for index in range(130)]
    for index, name in enumerate(names):
        client.create({}, name=name, labels={"odd": str(index % 2)})
    assert [one.name for one in client.sessions()] == names
    assert [one.name for one in client.sessions(labels={"odd": "1"})] == names[1::2]


def test_seeking_forking_and_resetting_give_the_hashes_of_one_run(client, hashes):
    session = client.create(DOMINOES)
    session.advance(30)
    session.seek(10)
    assert session.frame(hash=True).hash == hashes[10]
    assert (session.info.step, session.info.last_step) == (10, 30)
    assert session.fork(step=20).step(5, hash=True).hash == hashes[25]
    moon = session.fork()
    assert moon.step(5, edits={"gravity.y": -1.6}, hash=True).hash != hashes[15]
    assert session.step(5, hash=True).hash == hashes[15]
    session.seek(12, discard_future=True)
    with pytest.raises(kinema.Error) as caught:
        session.seek(13)
    assert caught.value.code == "OUT_OF_RANGE"
    session.reset()
    assert session.frame(hash=True).hash == hashes[0]


def test_a_saved_session_loads_and_outlasts_a_failed_save(client, hashes, tmp_path):
    session = client.create(DOMINOES)
    session.advance(10)
    file = tmp_path / "saved.kinema"
    session.save(file)
    assert client.load(file).step(10, hash=True).hash == hashes[20]
    session.delete()
    with pytest.raises(kinema.NotFoundError):
        session.save(file)
    assert list(tmp_path.iterdir()) == [file]
    assert client.load(file).frame(hash=True).hash == hashes[10]


def test_the_past_can_be_read(client, hashes):
    session = client.create(DOMINOES)
    session.advance(30)
    assert [frame.hash for frame in session.frames(hash=True)] == hashes
    assert [frame.hash for frame in session.frames(6, 24, every=6, hash=True)] == hashes[6:25:6]


def test_a_watch_of_every_frame_loses_none_and_ends_with_its_session(client, hashes):
    session = client.create(DOMINOES)
    with session.watch(every=2, hash=True) as frames, ThreadPoolExecutor() as pool:
        stepping = pool.submit(session.advance, 30)
        assert [next(frames).hash for _ in range(16)] == hashes[::2]
        stepping.result()
        session.delete()
        assert list(frames) == []


def test_a_stream_keeps_the_meshes_that_came_once(client):
    session = client.create(EXAMPLES / "assets/bowl.obj")
    session.advance(2)
    first, _, last = session.frames(vertices=True)
    assert not last.message.resources
    assert last["bowl"].triangles.tolist() == first["bowl"].triangles.tolist() != []


def test_a_playing_session_is_followed_and_paused(client):
    session = client.create(FALLING)
    with session.watch() as frames:
        session.play(speed=4)
        steps = [next(frames).step for _ in range(10)]
        assert steps == sorted(set(steps))
        with pytest.raises(kinema.Error) as caught:
            session.step()
        assert caught.value.code == "FAILED_PRECONDITION"
        session.pause()
        paused = session.info.step
        assert paused == steps[-1] or any(frame.step == paused for frame in frames)
    wait_until(lambda: session.refresh().watcher_count == 0)


def test_another_thread_can_close_a_watch(client):
    with client.create(FALLING).watch() as frames, ThreadPoolExecutor() as pool:
        next(frames)
        rest = pool.submit(list, frames)
        wait_until(rest.running)
        frames.close()
        assert rest.result(60) == []


def test_a_fault_stops_a_step_and_shows_once_in_a_watch(client):
    session = client.create({"nodes": [DOOMED]})
    with session.watch(every=10) as frames:
        with pytest.raises(kinema.AbortedError, match=r"doomed.*step 31|step 31.*doomed"):
            session.step(60)
        assert [next(frames).step for _ in range(4)] == [0, 10, 20, 30]
        with pytest.raises(kinema.AbortedError, match="doomed"):
            next(frames)
        session.advance(10, edits=edits.remove("doomed"))
        assert any(frame.step == 40 for frame in frames)


def test_edits_set_and_reset_properties(client):
    session = client.create(WEIGHTLESS)
    session.edit({"ball.position": (1, 2, 3), "ball.rotation": {"euler_degrees": [0, 180, 0]}})
    ball = session.frame()["ball"]
    assert ball.position.tolist() == [1, 2, 3]
    assert abs(ball.rotation) == pytest.approx([0, 1, 0, 0], abs=1e-6)
    session.edit({"gravity.y": -1, "ball.visible": False})
    assert session.frame()["ball"].message.hidden
    assert session.properties("gravity")["gravity"].tolist() == [0, -1, 0]
    session.edit(edits.reset("gravity"))
    assert session.properties()["gravity"].tolist() == [0, 0, 0]


def test_edits_apply_all_or_none(client):
    session = client.create(WEIGHTLESS)
    with pytest.raises(kinema.InvalidArgumentError, match="position") as caught:
        session.edit({"ball.position.x": 1, "ball.positon.y": 2})
    assert caught.value.field.startswith("edits[1]")
    assert session.frame()["ball"].position.tolist() == [0, 10, 0]
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), copy.field) == (kinema.InvalidArgumentError, caught.value.field)


def test_pushes_follow_newton(client):
    session = client.create(WEIGHTLESS)
    session.edit(edits.push("ball", impulse=[4, 0, 0], angular_impulse=[0, 1, 0]))
    ball = session.step(60, edits=edits.push("ball", force=[0, 0, 6], seconds=0.5))["ball"]
    assert ball.velocity == pytest.approx([4 / 2, 0, 6 * 0.5 / 2], abs=1e-3)
    assert ball.angular_velocity == pytest.approx([0, 1 / (0.4 * 2 * 0.5**2), 0], abs=1e-3)


def test_a_grab_holds_until_it_is_released(client):
    session = client.create(FALLING)
    held = session.step(120, edits=edits.grab("ball", [1, 11, 0]))["ball"]
    assert held.position == pytest.approx([1, 11, 0], abs=0.02)
    assert session.step(60, edits=edits.release("ball"))["ball"].position[1] < 7


def test_nodes_come_and_go(client, tmp_path):
    session = client.create({})
    file = tmp_path / "more.json"
    file.write_text(json.dumps(FALLING))
    assert session.step(30, edits=edits.add(file))["ball"].position.tolist() == pytest.approx(
        cli_run(file, 30)["nodes"]["ball"]["position"]
    )
    session.edit(edits.add([{"name": "hat", "parent": "ball"}, BALL | {"name": "other"}]))
    session.edit(edits.remove("ball", with_children=True))
    assert [node.name for node in session.scene().nodes] == ["other"]


def test_a_stale_revision_is_refused(client):
    session = client.create(FALLING)
    seen = session.info.revision
    session.step(expected_revision=seen)
    with pytest.raises(kinema.AbortedError):
        session.step(expected_revision=seen)
    with pytest.raises(kinema.AbortedError):
        session.edit({"gravity.y": 0}, expected_revision=seen)
    with pytest.raises(kinema.AbortedError):
        session.seek(0, expected_revision=seen)
    assert session.refresh().step == 1


def test_wrong_arguments_are_refused(client):
    session = client.create(FALLING)
    with pytest.raises(ValueError, match="not both"):
        session.step(1, seconds=1)
    with pytest.raises(ValueError, match="at least 1"):
        session.frames(every=0)
    with pytest.raises(ValueError, match="3 numbers"):
        edits.push("ball", force=[1, 2])
    with pytest.raises(TypeError, match="an edit"):
        session.edit("gravity.y=0")
    with pytest.raises(TypeError, match="hsah"):
        session.step(hsah=True)
    assert session.refresh().step == 0
