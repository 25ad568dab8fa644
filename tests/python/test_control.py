import numpy as np
import pytest
from support import BALL, DOOMED, EXAMPLES, FALLING, WEIGHTLESS, cli_run

import kinema

VELOCITY = ["ball.rigid.velocity"]


def test_a_driver_writes_steps_and_reads(client):
    driver = kinema.Driver(
        client.create(WEIGHTLESS),
        actions=["ball.rigid.force.x", "gravity"],
        observations=[*VELOCITY, "ball.signals.kinetic_energy"],
    )
    assert driver.step([4, 0, 0, -1], steps=60) == pytest.approx([2, 0, -1, 5], abs=1e-3)
    assert driver.step(steps=60) == pytest.approx([4, 0, -2, 20], abs=1e-2)
    assert driver.reset(edits={"ball.rigid.velocity.y": 3}) == pytest.approx([0, 3, 0, 9])
    assert driver.session.info.step == 0
    with pytest.raises(ValueError, match=r"\(4,\)"):
        driver.step([1, 2])
    with pytest.raises(ValueError, match="one property"):
        kinema.Driver(driver.session, actions=["ball"])


def test_a_batch_gives_each_session_its_row(client):
    sessions = [client.create(WEIGHTLESS) for _ in range(5)]
    batch = kinema.Batch(sessions, actions=["ball.rigid.force.x"], observations=VELOCITY)
    forces = np.arange(5.0)
    np.testing.assert_allclose(batch.step(forces, steps=60), np.outer(forces / 2, [1, 0, 0]), 1e-4)
    again = batch.reset(forces > 2, values={"ball.rigid.velocity.x": -forces})
    assert again[:, 0] == pytest.approx([0, 0.5, 1, -3, -4], rel=1e-4)
    assert [session.info.step for session in sessions] == [60, 60, 60, 0, 0]
    with pytest.raises(ValueError, match="shape"):
        batch.step(np.zeros((4, 1)))
    with pytest.raises(ValueError, match="bool"):
        batch.reset([0, 1, 2, 3, 4])


def test_a_reset_with_a_seed_is_a_run_with_that_seed(client):
    scene = EXAMPLES / "fountain.yaml"
    sessions = [client.create(scene) for _ in range(2)]
    kinema.Batch(sessions).reset(seeds=np.array([5, 6]))
    hashes = [frame.hash for frame in client.step_all(sessions, 5, hash=True)]
    assert hashes == [cli_run(scene, 5, "--set", f"seed={seed}")["hash"] for seed in (5, 6)]
    assert hashes[0] != hashes[1]


def test_one_failure_leaves_the_others_their_results(client):
    sessions = [client.create(scene) for scene in (FALLING, {"nodes": [BALL, DOOMED]}, FALLING)]
    with pytest.raises(kinema.BatchError, match="1 of 3") as caught:
        kinema.Batch(sessions, observations=["ball.rigid.velocity.y"]).step(steps=60)
    assert list(caught.value.errors) == [1]
    assert isinstance(caught.value.errors[1], kinema.AbortedError)
    np.testing.assert_allclose(caught.value.results, [[-9.81], [np.nan], [-9.81]], 1e-4)
    with pytest.raises(kinema.BatchError) as caught:
        client.step_all(sessions, 60)
    assert [frame and frame.step for frame in caught.value.results] == [120, None, 120]
