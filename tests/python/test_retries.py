from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from relay import Relay
from support import EXAMPLES, FALLING, WEIGHTLESS, cli_frames, cli_run

import kinema

DOMINOES = EXAMPLES / "dominoes.yaml"


@pytest.fixture(scope="module")
def hashes():
    frames = cli_frames("run", DOMINOES, "--steps", 120, "--every", 1 / 60)
    return [frame["hash"] for frame in frames]


@pytest.fixture
def relay(client):
    with Relay(client.address, cluster=True) as relay:
        yield relay


@pytest.fixture
def far(relay):
    """A client of what seems a cluster, with the default settings."""
    with kinema.Client(relay.address) as far:
        yield far


def test_steps_and_watches_outlast_a_server_that_is_killed(start_server, hashes):
    server = start_server("--data=data")
    with kinema.Client(server.address, retry_for=60) as client, ThreadPoolExecutor() as pool:
        session = client.create(DOMINOES)
        every, latest = session.watch(every=1, hash=True), session.watch(hash=True)
        watched = pool.submit(lambda: [next(every).hash for _ in hashes])
        last = pool.submit(lambda: next(frame for frame in latest if frame.step == 120))
        driver, steps = ThreadPoolExecutor(1), []
        try:
            for _ in range(3):
                steps += [driver.submit(session.step, 5, hash=True) for _ in range(7)]
                steps[-7].result(60)
                server.kill()
                steps.append(driver.submit(session.step, 5, hash=True))
                server.start()
            assert [step.result(60).hash for step in steps] == hashes[5::5]
            assert watched.result(60) == hashes
            assert last.result(60).hash == hashes[120]
        finally:
            client.close()
            driver.shutdown()


def test_a_long_step_is_finished_after_a_restart(start_server):
    server = start_server("--data=data")
    with kinema.Client(server.address, retry_for=60) as client, ThreadPoolExecutor() as pool:
        session = client.create(DOMINOES)
        # Left unread, this holds the step back.
        with session.watch(every=1) as frames:
            step = pool.submit(session.step, 3000, hash=True)
            assert any(frame.step == 10 for frame in frames)
            server.kill()
        assert not step.done()
        server.start()
        assert step.result(60).hash == cli_run(DOMINOES, 3000)["hash"]


@pytest.mark.parametrize("retry_for", [None, 0.2])
def test_a_server_that_stays_away_is_an_error(start_server, retry_for):
    server = start_server()
    with kinema.Client(server.address, retry_for=retry_for) as client:
        session = client.create(FALLING)
        frames = session.watch()
        server.kill()
        with pytest.raises(kinema.UnavailableError, match=server.address):
            session.step()
        with pytest.raises(kinema.UnavailableError):
            list(frames)


def test_a_lone_server_is_not_tried_again(client):
    with Relay(client.address) as relay, kinema.Client(relay.address) as lone:
        session = lone.create(FALLING)
        relay.lose_replies("StepSession")
        with pytest.raises(kinema.UnavailableError):
            session.step()
    assert [request.request_id for request in relay.requests("StepSession")] == [""]


def test_a_proxy_with_no_server_behind_it_is_waited_for(relay):
    relay.lose_replies("GetServer", at=range(4))
    with kinema.Client(relay.address) as far:
        assert far.info.version == kinema.__version__


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (grpc.StatusCode.UNAVAILABLE, "stopping"),
        (grpc.StatusCode.CANCELLED, ""),
        (grpc.StatusCode.UNKNOWN, "Stream removed"),
        (grpc.StatusCode.INTERNAL, "Received RST_STREAM with error code 2"),
    ],
)
def test_a_step_whose_reply_is_lost_is_taken_once(relay, far, code, message):
    session = far.create(FALLING)
    relay.lose_replies("StepSession", at=(0, 1), code=code, message=message)
    assert [session.step(3).step, session.step(3).step] == [3, 6]
    assert len(relay.requests("StepSession")) == 4


def test_other_errors_are_not_tried_again(relay, far):
    session = far.create(FALLING)
    relay.lose_replies("StepSession", code=grpc.StatusCode.INTERNAL, message="a bug")
    with pytest.raises(kinema.Error, match="a bug"):
        session.step()


def test_no_call_whose_reply_is_lost_is_done_twice(relay, far, tmp_path):
    for verb in ("Create", "Edit", "Seek", "Fork", "Save", "Load", "Delete"):
        relay.lose_replies(f"{verb}Session")
    relay.lose_replies("UploadAsset", at=(1,))
    session = far.create(WEIGHTLESS)
    session.edit(kinema.edits.push("ball", impulse=[2, 0, 0]))
    session.advance(5)
    session.seek(2, expected_revision=session.info.revision)
    session.fork().save(tmp_path / "saved")
    loaded = far.load(tmp_path / "saved")
    session.delete()
    assert loaded.frame()["ball"].velocity == pytest.approx([1, 0, 0])
    assert [one.info.step for one in far.sessions()] == [2, 2]


def test_a_repeated_delete_spares_a_namesake(relay, far, client):
    session = far.create(FALLING, name="taken")

    def replace_and_lose(_, context):
        del relay.rules["DeleteSession"]
        client.create(FALLING, name="taken").advance(3)
        context.abort(grpc.StatusCode.UNAVAILABLE, "gone")

    relay.rules["DeleteSession"] = replace_and_lose
    session.delete()
    assert client.session("taken").info.step == 3


def test_a_batch_sends_again_only_what_was_lost(relay, far):
    sessions = [far.create(FALLING) for _ in range(3)]
    relay.lose_replies("StepSessions")
    assert [frame.step for frame in far.step_all(sessions, 2)] == [2, 2, 2]

    def lose_the_second(reply, _):
        del relay.rules["StepSessions"]
        reply.results[1].error.code = grpc.StatusCode.UNAVAILABLE.value[0]

    relay.rules["StepSessions"] = lose_the_second
    assert [frame.step for frame in far.step_all(sessions, 2)] == [4, 4, 4]
    assert [step.session for step in relay.requests("StepSessions")[-1].steps] == [sessions[1].name]


def test_a_broken_read_of_the_past_resumes(relay, far, hashes):
    session = far.create(DOMINOES)
    session.advance(30)
    relay.lose_replies("ReadFrames", at=(0, 4, 9))
    assert [frame.hash for frame in session.frames(every=3, hash=True)] == hashes[:31:3]
    assert len(relay.requests("ReadFrames")) == 4


def test_calls_name_their_session_for_the_proxy(relay, far):
    with far.create(FALLING, name="café 1/2") as session:
        session.step()
        list(session.frames())
    header = "caf%C3%A9%201%2F2"
    assert {call.method: call.headers.get("kinema-session") for call in relay.calls} == {
        "GetServer": None,
        **dict.fromkeys(["CreateSession", "StepSession", "ReadFrames", "DeleteSession"], header),
    }
