from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Action(_message.Message):
    __slots__ = ["color", "cost", "flee", "gives", "go_to", "mood", "name", "needs", "pace", "relieves", "seconds", "sound_range", "wander", "when"]
    class GivesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: bool
        def __init__(self, key: _Optional[str] = ..., value: bool = ...) -> None: ...
    class NeedsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: bool
        def __init__(self, key: _Optional[str] = ..., value: bool = ...) -> None: ...
    class RelievesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    COLOR_FIELD_NUMBER: _ClassVar[int]
    COST_FIELD_NUMBER: _ClassVar[int]
    FLEE_FIELD_NUMBER: _ClassVar[int]
    GIVES_FIELD_NUMBER: _ClassVar[int]
    GO_TO_FIELD_NUMBER: _ClassVar[int]
    MOOD_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NEEDS_FIELD_NUMBER: _ClassVar[int]
    PACE_FIELD_NUMBER: _ClassVar[int]
    RELIEVES_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    SOUND_RANGE_FIELD_NUMBER: _ClassVar[int]
    WANDER_FIELD_NUMBER: _ClassVar[int]
    WHEN_FIELD_NUMBER: _ClassVar[int]
    color: _values_pb2.Color
    cost: float
    flee: str
    gives: _containers.ScalarMap[str, bool]
    go_to: str
    mood: float
    name: str
    needs: _containers.ScalarMap[str, bool]
    pace: float
    relieves: _containers.ScalarMap[str, float]
    seconds: float
    sound_range: float
    wander: float
    when: str
    def __init__(self, name: _Optional[str] = ..., go_to: _Optional[str] = ..., flee: _Optional[str] = ..., wander: _Optional[float] = ..., seconds: _Optional[float] = ..., pace: _Optional[float] = ..., needs: _Optional[_Mapping[str, bool]] = ..., gives: _Optional[_Mapping[str, bool]] = ..., relieves: _Optional[_Mapping[str, float]] = ..., when: _Optional[str] = ..., cost: _Optional[float] = ..., mood: _Optional[float] = ..., sound_range: _Optional[float] = ..., color: _Optional[_Union[_values_pb2.Color, _Mapping]] = ...) -> None: ...

class Belief(_message.Message):
    __slots__ = ["about", "known", "memory_seconds", "mood", "name"]
    ABOUT_FIELD_NUMBER: _ClassVar[int]
    KNOWN_FIELD_NUMBER: _ClassVar[int]
    MEMORY_SECONDS_FIELD_NUMBER: _ClassVar[int]
    MOOD_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    about: _containers.RepeatedScalarFieldContainer[str]
    known: bool
    memory_seconds: float
    mood: float
    name: str
    def __init__(self, name: _Optional[str] = ..., about: _Optional[_Iterable[str]] = ..., memory_seconds: _Optional[float] = ..., known: bool = ..., mood: _Optional[float] = ...) -> None: ...

class Mind(_message.Message):
    __slots__ = ["actions", "beliefs", "facts", "idle", "mood_seconds", "ocean", "pen", "rate", "rules", "senses", "trait_variation", "urges"]
    class FactsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: bool
        def __init__(self, key: _Optional[str] = ..., value: bool = ...) -> None: ...
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    BELIEFS_FIELD_NUMBER: _ClassVar[int]
    FACTS_FIELD_NUMBER: _ClassVar[int]
    IDLE_FIELD_NUMBER: _ClassVar[int]
    MOOD_SECONDS_FIELD_NUMBER: _ClassVar[int]
    OCEAN_FIELD_NUMBER: _ClassVar[int]
    PEN_FIELD_NUMBER: _ClassVar[int]
    RATE_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SENSES_FIELD_NUMBER: _ClassVar[int]
    TRAIT_VARIATION_FIELD_NUMBER: _ClassVar[int]
    URGES_FIELD_NUMBER: _ClassVar[int]
    actions: _containers.RepeatedCompositeFieldContainer[Action]
    beliefs: _containers.RepeatedCompositeFieldContainer[Belief]
    facts: _containers.ScalarMap[str, bool]
    idle: str
    mood_seconds: float
    ocean: OceanTraits
    pen: PenTraits
    rate: float
    rules: _containers.RepeatedCompositeFieldContainer[Rule]
    senses: Senses
    trait_variation: float
    urges: _containers.RepeatedCompositeFieldContainer[Urge]
    def __init__(self, senses: _Optional[_Union[Senses, _Mapping]] = ..., beliefs: _Optional[_Iterable[_Union[Belief, _Mapping]]] = ..., urges: _Optional[_Iterable[_Union[Urge, _Mapping]]] = ..., facts: _Optional[_Mapping[str, bool]] = ..., actions: _Optional[_Iterable[_Union[Action, _Mapping]]] = ..., rules: _Optional[_Iterable[_Union[Rule, _Mapping]]] = ..., idle: _Optional[str] = ..., rate: _Optional[float] = ..., ocean: _Optional[_Union[OceanTraits, _Mapping]] = ..., pen: _Optional[_Union[PenTraits, _Mapping]] = ..., trait_variation: _Optional[float] = ..., mood_seconds: _Optional[float] = ...) -> None: ...

class OceanTraits(_message.Message):
    __slots__ = ["agreeableness", "conscientiousness", "extraversion", "neuroticism", "openness"]
    AGREEABLENESS_FIELD_NUMBER: _ClassVar[int]
    CONSCIENTIOUSNESS_FIELD_NUMBER: _ClassVar[int]
    EXTRAVERSION_FIELD_NUMBER: _ClassVar[int]
    NEUROTICISM_FIELD_NUMBER: _ClassVar[int]
    OPENNESS_FIELD_NUMBER: _ClassVar[int]
    agreeableness: float
    conscientiousness: float
    extraversion: float
    neuroticism: float
    openness: float
    def __init__(self, openness: _Optional[float] = ..., conscientiousness: _Optional[float] = ..., extraversion: _Optional[float] = ..., agreeableness: _Optional[float] = ..., neuroticism: _Optional[float] = ...) -> None: ...

class PenTraits(_message.Message):
    __slots__ = ["extraversion", "neuroticism", "psychoticism"]
    EXTRAVERSION_FIELD_NUMBER: _ClassVar[int]
    NEUROTICISM_FIELD_NUMBER: _ClassVar[int]
    PSYCHOTICISM_FIELD_NUMBER: _ClassVar[int]
    extraversion: float
    neuroticism: float
    psychoticism: float
    def __init__(self, psychoticism: _Optional[float] = ..., extraversion: _Optional[float] = ..., neuroticism: _Optional[float] = ...) -> None: ...

class Rule(_message.Message):
    __slots__ = ["achieve", "act", "otherwise", "rules", "when"]
    class AchieveEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: bool
        def __init__(self, key: _Optional[str] = ..., value: bool = ...) -> None: ...
    ACHIEVE_FIELD_NUMBER: _ClassVar[int]
    ACT_FIELD_NUMBER: _ClassVar[int]
    OTHERWISE_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    WHEN_FIELD_NUMBER: _ClassVar[int]
    achieve: _containers.ScalarMap[str, bool]
    act: str
    otherwise: _containers.RepeatedCompositeFieldContainer[Rule]
    rules: _containers.RepeatedCompositeFieldContainer[Rule]
    when: str
    def __init__(self, when: _Optional[str] = ..., act: _Optional[str] = ..., achieve: _Optional[_Mapping[str, bool]] = ..., rules: _Optional[_Iterable[_Union[Rule, _Mapping]]] = ..., otherwise: _Optional[_Iterable[_Union[Rule, _Mapping]]] = ...) -> None: ...

class Senses(_message.Message):
    __slots__ = ["field_of_view_degrees", "hearing", "sight"]
    FIELD_OF_VIEW_DEGREES_FIELD_NUMBER: _ClassVar[int]
    HEARING_FIELD_NUMBER: _ClassVar[int]
    SIGHT_FIELD_NUMBER: _ClassVar[int]
    field_of_view_degrees: float
    hearing: float
    sight: float
    def __init__(self, sight: _Optional[float] = ..., field_of_view_degrees: _Optional[float] = ..., hearing: _Optional[float] = ...) -> None: ...

class Sound(_message.Message):
    __slots__ = ["range"]
    RANGE_FIELD_NUMBER: _ClassVar[int]
    range: float
    def __init__(self, range: _Optional[float] = ...) -> None: ...

class Urge(_message.Message):
    __slots__ = ["name", "rise", "start", "threshold", "weight"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    RISE_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    name: str
    rise: float
    start: float
    threshold: float
    weight: float
    def __init__(self, name: _Optional[str] = ..., rise: _Optional[float] = ..., start: _Optional[float] = ..., threshold: _Optional[float] = ..., weight: _Optional[float] = ...) -> None: ...
