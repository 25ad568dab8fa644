from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
FACE_MUSCLE_KIND_LINEAR: FaceMuscleKind
FACE_MUSCLE_KIND_SHEET: FaceMuscleKind
FACE_MUSCLE_KIND_SPHINCTER: FaceMuscleKind
FACE_MUSCLE_KIND_UNSPECIFIED: FaceMuscleKind
PHONEME_ALPHABET_ARPABET: PhonemeAlphabet
PHONEME_ALPHABET_IPA: PhonemeAlphabet
PHONEME_ALPHABET_SAMPA: PhonemeAlphabet
PHONEME_ALPHABET_UNSPECIFIED: PhonemeAlphabet

class Face(_message.Message):
    __slots__ = ["action_units", "blinks_per_minute", "emotions", "head_share", "jaw", "look_at", "mpeg4", "muscles", "shape", "skin", "visemes"]
    class ActionUnitsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    class EmotionsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    class Mpeg4Entry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    class ShapeEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    class VisemesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    ACTION_UNITS_FIELD_NUMBER: _ClassVar[int]
    BLINKS_PER_MINUTE_FIELD_NUMBER: _ClassVar[int]
    EMOTIONS_FIELD_NUMBER: _ClassVar[int]
    HEAD_SHARE_FIELD_NUMBER: _ClassVar[int]
    JAW_FIELD_NUMBER: _ClassVar[int]
    LOOK_AT_FIELD_NUMBER: _ClassVar[int]
    MPEG4_FIELD_NUMBER: _ClassVar[int]
    MUSCLES_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    SKIN_FIELD_NUMBER: _ClassVar[int]
    VISEMES_FIELD_NUMBER: _ClassVar[int]
    action_units: _containers.ScalarMap[str, float]
    blinks_per_minute: float
    emotions: _containers.ScalarMap[str, float]
    head_share: float
    jaw: float
    look_at: str
    mpeg4: _containers.ScalarMap[str, float]
    muscles: _containers.RepeatedCompositeFieldContainer[FaceMuscle]
    shape: _containers.ScalarMap[str, float]
    skin: FaceSkin
    visemes: _containers.ScalarMap[str, float]
    def __init__(self, emotions: _Optional[_Mapping[str, float]] = ..., action_units: _Optional[_Mapping[str, float]] = ..., visemes: _Optional[_Mapping[str, float]] = ..., mpeg4: _Optional[_Mapping[str, float]] = ..., shape: _Optional[_Mapping[str, float]] = ..., jaw: _Optional[float] = ..., look_at: _Optional[str] = ..., head_share: _Optional[float] = ..., blinks_per_minute: _Optional[float] = ..., muscles: _Optional[_Iterable[_Union[FaceMuscle, _Mapping]]] = ..., skin: _Optional[_Union[FaceSkin, _Mapping]] = ...) -> None: ...

class FaceMuscle(_message.Message):
    __slots__ = ["contraction", "insertion", "kind", "name", "origin", "width"]
    CONTRACTION_FIELD_NUMBER: _ClassVar[int]
    INSERTION_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    contraction: float
    insertion: _values_pb2.Vec3
    kind: FaceMuscleKind
    name: str
    origin: _values_pb2.Vec3
    width: float
    def __init__(self, name: _Optional[str] = ..., kind: _Optional[_Union[FaceMuscleKind, str]] = ..., origin: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., insertion: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., width: _Optional[float] = ..., contraction: _Optional[float] = ...) -> None: ...

class FaceSkin(_message.Message):
    __slots__ = ["damping_ratio", "frequency", "spread"]
    DAMPING_RATIO_FIELD_NUMBER: _ClassVar[int]
    FREQUENCY_FIELD_NUMBER: _ClassVar[int]
    SPREAD_FIELD_NUMBER: _ClassVar[int]
    damping_ratio: float
    frequency: float
    spread: float
    def __init__(self, spread: _Optional[float] = ..., frequency: _Optional[float] = ..., damping_ratio: _Optional[float] = ...) -> None: ...

class Speech(_message.Message):
    __slots__ = ["alphabet", "articulation", "at", "brows", "gestures", "language", "mood", "nods", "phonemes", "speed", "text"]
    ALPHABET_FIELD_NUMBER: _ClassVar[int]
    ARTICULATION_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    BROWS_FIELD_NUMBER: _ClassVar[int]
    GESTURES_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    MOOD_FIELD_NUMBER: _ClassVar[int]
    NODS_FIELD_NUMBER: _ClassVar[int]
    PHONEMES_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    alphabet: PhonemeAlphabet
    articulation: float
    at: float
    brows: float
    gestures: float
    language: str
    mood: str
    nods: float
    phonemes: _containers.RepeatedCompositeFieldContainer[TimedPhoneme]
    speed: float
    text: str
    def __init__(self, text: _Optional[str] = ..., language: _Optional[str] = ..., phonemes: _Optional[_Iterable[_Union[TimedPhoneme, _Mapping]]] = ..., alphabet: _Optional[_Union[PhonemeAlphabet, str]] = ..., at: _Optional[float] = ..., speed: _Optional[float] = ..., mood: _Optional[str] = ..., articulation: _Optional[float] = ..., nods: _Optional[float] = ..., brows: _Optional[float] = ..., gestures: _Optional[float] = ...) -> None: ...

class TimedPhoneme(_message.Message):
    __slots__ = ["end", "phoneme", "start"]
    END_FIELD_NUMBER: _ClassVar[int]
    PHONEME_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    end: float
    phoneme: str
    start: float
    def __init__(self, phoneme: _Optional[str] = ..., start: _Optional[float] = ..., end: _Optional[float] = ...) -> None: ...

class FaceMuscleKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class PhonemeAlphabet(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
