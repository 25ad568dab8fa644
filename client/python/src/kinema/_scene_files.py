"""The files behind one request.

A server may ask for any name, so this gives out only model, material, buffer and image files
whose names stand in what has been given out before.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from google.protobuf.message import Message

from kinema import v1
from kinema._asset_names import ASSETS, GLTF, MODELS, SCENES, has_suffix, path_of, possible_names
from kinema._errors import AccessError, InvalidArgumentError
from kinema._sent_text import SentText
from kinema._values import FilePath, scene_text

Scene: TypeAlias = FilePath | Mapping[str, Any] | v1.Scene | v1.SceneText


class _Referrer(NamedTuple):
    folder: Path
    text: SentText


class SceneFiles:
    def __init__(self) -> None:
        # By the name of an asset, or "" for the request itself.
        self._referrers: dict[str, list[_Referrer]] = {"": []}
        self._opened: dict[str, Path] = {}

    def open_scene(
        self, scene: Scene, overrides: Mapping[str, object] | None, folder: FilePath | None
    ) -> v1.SceneSource:
        if isinstance(scene, str | os.PathLike):
            base = Path(scene).parent if folder is None else Path(folder)
            source = self._open_file(Path(scene), base)
        else:
            base = Path(folder or "")
            source = self._open_value(scene, base)
        for field, value in (overrides or {}).items():
            source.overrides.append(v1.Override(field=field, value=scene_text(value)))
            self._allow(source.overrides[-1].value.encode(), base)
        return source

    def allow_edits(self, edits: Iterable[v1.Edit], folder: FilePath | None) -> None:
        for edit in edits:
            if edit.HasField("add"):
                base = Path(edit.add.text.name).parent if folder is None else Path(folder)
                self._allow(edit.add.text.content.encode(), base)
                self._allow_message(v1.AddNodes(nodes=edit.add.nodes), base)

    def read(self, asset: v1.MissingAsset) -> bytes | None:
        """None if there is no such file."""
        if asset.name in self._opened:
            path = self._opened[asset.name]
            folder = path.parent
        else:
            folder = self._folder_of(asset)
            path = path_of(folder, asset.name)
        # Reading a pipe or a device might never end.
        if not path.is_file():
            return None
        data = path.read_bytes()
        if (part := _naming_part(asset.name, data)) is not None:
            # An MTL file's texture is also looked for beside it.
            text = SentText(part, folders_optional=has_suffix(asset.name, ".mtl"))
            self._referrers[asset.name] = [_Referrer(folder, text)]
        return data

    def _open_file(self, path: Path, folder: Path) -> v1.SceneSource:
        if has_suffix(path.name, *MODELS):
            # Raises the usual OSError, where the server could only say that the file is missing.
            path.open("rb").close()
        elif has_suffix(path.name, ".fbx", ".dae", ".ply"):
            message = f"{path}: convert it to a .glb first, with kinema-import"
            raise InvalidArgumentError(message, "INVALID_ARGUMENT")
        else:
            data = path.read_bytes()
            self._allow(data, folder)
            try:
                return v1.SceneSource(text=v1.SceneText(name=str(path), content=data.decode()))
            except UnicodeDecodeError:
                # A scene in another encoding goes as bytes too, for the server to decode.
                if not has_suffix(path.name, *SCENES):
                    raise InvalidArgumentError(
                        f"{path}: not a scene or a model ({', '.join(SCENES + MODELS)})",
                        "INVALID_ARGUMENT",
                    ) from None
        self._opened[path.name] = path
        return v1.SceneSource(file=path.name)

    def _open_value(self, scene: object, folder: Path) -> v1.SceneSource:
        if isinstance(scene, v1.Scene):
            self._allow_message(scene, folder)
            return v1.SceneSource(scene=scene)
        if isinstance(scene, v1.SceneText):
            text = v1.SceneText(name=scene.name or "scene", content=scene.content)
        elif isinstance(scene, Mapping):
            text = v1.SceneText(content=scene_text(scene))
        else:
            raise TypeError(f"a scene is a path, a dict or a message, not {type(scene).__name__}")
        self._allow(text.content.encode(), folder)
        return v1.SceneSource(text=text)

    def _allow(self, text: bytes, folder: Path) -> None:
        self._referrers[""].append(_Referrer(folder, SentText(text)))

    def _allow_message(self, message: Message, folder: Path) -> None:
        self._allow("\n".join(f'"{text}"' for text in _strings_in(message)).encode(), folder)

    def _folder_of(self, asset: v1.MissingAsset) -> Path:
        name = asset.name
        if not has_suffix(name, *ASSETS):
            raise _refusal(name, "is not a model, material, buffer or image file")
        folders = {
            referrer.folder.resolve()
            for referrer in self._referrers.get(asset.referrer, [])
            if referrer.text.names(asset.written_as)
        }
        if not folders or name not in possible_names(asset.referrer, asset.written_as):
            raise _refusal(name, "nothing sent to it names")
        paths = sorted({str((folder / name).resolve()) for folder in folders})
        if len(paths) > 1:
            raise InvalidArgumentError(
                f'"{name}" could be {" or ".join(paths)}; add those nodes in separate edits',
                "INVALID_ARGUMENT",
            )
        return folders.pop()


def _refusal(name: str, why: str) -> AccessError:
    return AccessError(
        f'the server asked for "{name}", which {why}; it was not sent', "PERMISSION_DENIED"
    )


def _strings_in(message: Message) -> Iterator[str]:
    for field, value in message.ListFields():
        if field.type not in (field.TYPE_STRING, field.TYPE_MESSAGE):
            continue
        if isinstance(value, Mapping):
            value = value.values()
        for one in [value] if isinstance(value, str | Message) else value:
            if isinstance(one, str):
                yield one
            elif isinstance(one, Message):
                yield from _strings_in(one)


def _naming_part(name: str, data: bytes) -> bytes | None:
    """The part of a file that may name other files."""
    if has_suffix(name, *GLTF) and data.startswith(b"glTF"):
        # The JSON chunk's length is at byte 12, and its text at byte 20.
        return data[20 : 20 + int.from_bytes(data[12:16], "little")]
    return data if has_suffix(name, *GLTF, ".obj", ".mtl", ".urdf") else None
