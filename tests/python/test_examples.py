import numpy as np
from support import GRAVITY, PACKAGE, run_python


def table_of(example, *arguments):
    return np.loadtxt(run_python(PACKAGE / "examples" / example, *arguments).splitlines()[1:])


def test_the_sweep_follows_coulombs_law():
    frictions, distances, _ = table_of("sweep.py").T
    np.testing.assert_allclose(frictions, np.linspace(0.2, 1, 9))
    np.testing.assert_allclose(distances, 4**2 / (2 * frictions * GRAVITY), rtol=0.015)


def test_the_controller_balances_every_pole():
    seconds, degrees, metres = table_of("cart_pole.py", "--sessions=16").T
    assert (seconds[-1], degrees[0]) == (6, 20)
    assert degrees[-1] < 0.5
    assert metres[-1] < 0.05


def test_without_the_controller_the_poles_fall():
    _, degrees, _ = table_of("cart_pole.py", "--sessions=2", "--seconds=1", "--strength=0").T
    assert degrees[-1] > 90
