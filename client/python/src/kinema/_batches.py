"""Stepping many sessions in one call."""

from collections.abc import Sequence
from typing import Any

from kinema import v1
from kinema._connection import Connection
from kinema._errors import BatchError, Error, UnavailableError, drop_made_up_lines, error_of_part
from kinema._session import Session

Outcome = v1.StepSessionResponse | Error


def step_together(
    connection: Connection, sessions: Sequence[Session], steps: Sequence[v1.StepSessionRequest]
) -> list[Outcome]:
    """What became of each. Those whose server was lost are sent again, under the same ids."""
    if not sessions:
        return []
    if any(session._connection is not connection for session in sessions):
        raise ValueError("the sessions of a batch must come from one client")
    for step in steps:
        connection.make_retriable(step)
    outcomes: dict[int, Outcome] = {}
    pending = list(range(len(steps)))
    patience = connection.patience()
    while True:
        request = v1.StepSessionsRequest(steps=[steps[index] for index in pending])
        try:
            results = connection.call_once(request, v1.StepSessionsResponse).results
        except Error as error:
            if patience.wait_to_retry(error):
                continue
            if not outcomes:
                raise
            outcomes.update(dict.fromkeys(pending, error))
            break
        lost = {}
        for index, result in zip(pending, results, strict=True):
            if result.HasField("step"):
                outcomes[index] = result.step
                sessions[index]._remember(result.step.session)
                continue
            outcomes[index] = failure = error_of_part(result.error)
            drop_made_up_lines(failure)
            if isinstance(failure, UnavailableError):
                lost[index] = failure
        pending = list(lost)
        if not lost or not patience.wait_to_retry(lost[pending[0]]):
            break
    return [outcomes[index] for index in range(len(steps))]


def raise_failures(sessions: Sequence[Session], outcomes: Sequence[Outcome], results: Any) -> None:
    errors = {index: one for index, one in enumerate(outcomes) if isinstance(one, Error)}
    if errors:
        index, first = next(iter(errors.items()))
        summary = f"{len(errors)} of {len(outcomes)} sessions failed"
        raise BatchError(f'{summary}; "{sessions[index].name}": {first}', errors, results)
