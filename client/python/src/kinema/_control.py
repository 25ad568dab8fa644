"""Lock-step control: write some properties, step, and read some numbers, in one round trip."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kinema import v1
from kinema._batches import raise_failures, step_together
from kinema._changes import Changes, edits_of
from kinema._errors import Error, warn_of
from kinema._options import names
from kinema._session import Session


class _Layout:
    """Where each property stands in a row of actions."""

    def __init__(
        self, session: Session, actions: Iterable[str], observations: Iterable[str]
    ) -> None:
        self._observations = names(observations)
        self._columns: list[tuple[str, slice]] = []
        self.width = 0
        for address in names(actions):
            properties = list(session.properties(address).values())
            if len(properties) != 1:
                raise ValueError(
                    f'an action is one property, and "{address}" has {len(properties)}'
                )
            self._columns.append((address, slice(self.width, self.width + properties[0].size)))
            self.width += properties[0].size

    def reading(self, session: Session, steps: int = 0) -> v1.StepSessionRequest:
        return v1.StepSessionRequest(session=session.name, steps=steps, values=self._observations)

    def acting(
        self, session: Session, row: list[float] | None, steps: int
    ) -> v1.StepSessionRequest:
        request = self.reading(session, steps)
        if row is not None:
            for address, columns in self._columns:
                setting = request.edits.add().set
                setting.target = address
                setting.value.extend(row[columns])
        return request

    def resetting(self, session: Session, seed: int | None) -> v1.StepSessionRequest:
        request = self.reading(session)
        request.reset.SetInParent()
        if seed is not None:
            request.reset.seed = seed
        return request


class Driver:
    """Drives one session in lock-step.

    `actions` are the addresses of the properties that each step writes. `observations` are what
    it then reads: properties, `PLACE.world.position`, `PLACE.world.rotation`,
    `NODE.signals.NAME` or `signals.NAME`. The numbers of each list form one flat array.
    """

    def __init__(
        self, session: Session, *, actions: Iterable[str] = (), observations: Iterable[str] = ()
    ) -> None:
        self.session = session
        self._layout = _Layout(session, actions, observations)

    def step(
        self, actions: ArrayLike | None = None, *, steps: int = 1, edits: Changes = ()
    ) -> NDArray[np.float64]:
        """Writes the actions, if given, and any edits; steps; and returns the observations."""
        row = None if actions is None else _shaped(actions, (self._layout.width,)).tolist()
        reply = self.session._step(self._layout.acting(self.session, row, steps), edits, None)
        warn_of(reply.warnings)
        return np.array(reply.values[:])

    def reset(self, *, seed: int | None = None, edits: Changes = ()) -> NDArray[np.float64]:
        """Starts again at step 0, applies the edits, and returns the observations."""
        reply = self.session._step(self._layout.resetting(self.session, seed), edits, None)
        warn_of(reply.warnings)
        return np.array(reply.values[:])


class Batch:
    """Drives like sessions of one client together, with one call for all and a row for each.

    `actions` and `observations` are as for `Driver`. If some sessions fail, the others still
    step, and `BatchError.results` has the observations with NaN in the rows of those that failed.
    """

    def __init__(
        self,
        sessions: Iterable[Session],
        *,
        actions: Iterable[str] = (),
        observations: Iterable[str] = (),
    ) -> None:
        self.sessions = tuple(sessions)
        if not self.sessions:
            raise ValueError("a batch needs a session")
        self._layout = _Layout(self.sessions[0], actions, observations)
        # Reading once shows a wrong address now, and gives a row its width even if all fail.
        first = self.sessions[0]
        self._width = len(first._step(self._layout.reading(first), (), None).values)

    def __len__(self) -> int:
        return len(self.sessions)

    def step(self, actions: ArrayLike | None = None, *, steps: int = 1) -> NDArray[np.float64]:
        """Writes a row of actions to each session, steps them, and returns the observations."""
        shape = (len(self), self._layout.width)
        rows = [None] * len(self) if actions is None else _shaped(actions, shape).tolist()
        return self._exchange(
            [
                self._layout.acting(session, row, steps)
                for session, row in zip(self.sessions, rows, strict=True)
            ]
        )

    def reset(
        self,
        where: ArrayLike | None = None,
        *,
        seeds: Sequence[int] | NDArray[np.integer[Any]] | None = None,
        values: Mapping[str, ArrayLike] | None = None,
    ) -> NDArray[np.float64]:
        """Starts sessions again at step 0, and returns the observations of all.

        `where` is a mask of those to reset, by default all. `values` gives properties their
        first values, by address. The mask, the seeds and each value have a row for every session.
        """
        mask = np.ones(len(self), bool) if where is None else self._per_session(where, "where")
        if mask.dtype != bool or mask.ndim != 1:
            raise ValueError("where takes one bool for each session")
        if seeds is not None and len(seeds) != len(self):
            raise ValueError(f"seeds needs one for each of {len(self)} sessions, not {len(seeds)}")
        columns = {name: self._per_session(rows, name) for name, rows in (values or {}).items()}
        requests = []
        for index, session in enumerate(self.sessions):
            if not mask[index]:
                requests.append(self._layout.reading(session))
                continue
            request = self._layout.resetting(session, None if seeds is None else int(seeds[index]))
            request.edits.extend(edits_of({name: rows[index] for name, rows in columns.items()}))
            requests.append(request)
        return self._exchange(requests)

    def _per_session(self, rows: ArrayLike, name: str) -> NDArray[Any]:
        array = np.asarray(rows)
        if array.shape[:1] != (len(self),):
            raise ValueError(
                f"{name} needs a row for each of {len(self)} sessions, not {array.shape}"
            )
        return array

    def _exchange(self, requests: list[v1.StepSessionRequest]) -> NDArray[np.float64]:
        outcomes = step_together(self.sessions[0]._connection, self.sessions, requests)
        failed = [np.nan] * self._width
        observations = np.array(
            [failed if isinstance(one, Error) else one.values[:] for one in outcomes], np.float64
        )
        raise_failures(self.sessions, outcomes, observations)
        return observations


def _shaped(actions: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """Where a session takes one number, its axis may be left out."""
    array = np.asarray(actions, np.float64)
    if array.shape != shape and (*array.shape, 1) != shape:
        raise ValueError(f"the actions need the shape {shape}, not {array.shape}")
    return array.reshape(shape)
