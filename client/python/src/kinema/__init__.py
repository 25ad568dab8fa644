"""The client of Kinema, a simulation service for computer animation.

For example:

    with kinema.Client() as client, client.create("dominoes.yaml") as session:
        frame = session.step(seconds=2)
        print(frame["d1"].position)
"""

from kinema import edits, queries, v1
from kinema._client import Client
from kinema._control import Batch, Driver
from kinema._errors import (
    AbortedError,
    AccessError,
    AlreadyExistsError,
    BatchError,
    Error,
    InvalidArgumentError,
    NotFoundError,
    SceneWarning,
    UnavailableError,
)
from kinema._frames import Frame, Node
from kinema._session import Session
from kinema._streams import FrameStream

__version__ = "0.1.0"

__all__ = [
    "AbortedError",
    "AccessError",
    "AlreadyExistsError",
    "Batch",
    "BatchError",
    "Client",
    "Driver",
    "Error",
    "Frame",
    "FrameStream",
    "InvalidArgumentError",
    "Node",
    "NotFoundError",
    "SceneWarning",
    "Session",
    "UnavailableError",
    "edits",
    "queries",
    "v1",
]

# Tracebacks, help() and pickles then use the public names.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
