from kinema.v1 import mind_pb2 as _mind_pb2
from kinema.v1 import rig_pb2 as _rig_pb2
from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

ARRIVAL_LEAVE: Arrival
ARRIVAL_REPEAT: Arrival
ARRIVAL_STAY: Arrival
ARRIVAL_UNSPECIFIED: Arrival
CROWD_STEERING_ANTICIPATION: CrowdSteering
CROWD_STEERING_FLOW_FIELD: CrowdSteering
CROWD_STEERING_RECIPROCAL: CrowdSteering
CROWD_STEERING_SOCIAL_FORCE: CrowdSteering
CROWD_STEERING_UNSPECIFIED: CrowdSteering
DESCRIPTOR: _descriptor.FileDescriptor
GOAL_CHOICE_NEAREST: GoalChoice
GOAL_CHOICE_QUICKEST: GoalChoice
GOAL_CHOICE_RANDOM: GoalChoice
GOAL_CHOICE_UNSPECIFIED: GoalChoice
OBSTACLE_AVOIDANCE_FEELERS: ObstacleAvoidance
OBSTACLE_AVOIDANCE_FIELD: ObstacleAvoidance
OBSTACLE_AVOIDANCE_SILHOUETTE: ObstacleAvoidance
OBSTACLE_AVOIDANCE_UNSPECIFIED: ObstacleAvoidance
ROUTING_FIELD: Routing
ROUTING_QUICKEST: Routing
ROUTING_SHORTEST_PATH: Routing
ROUTING_UNSPECIFIED: Routing

class AgentCharacter(_message.Message):
    __slots__ = ["detailed_count", "gaits", "max_count", "model"]
    DETAILED_COUNT_FIELD_NUMBER: _ClassVar[int]
    GAITS_FIELD_NUMBER: _ClassVar[int]
    MAX_COUNT_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    detailed_count: int
    gaits: _containers.RepeatedCompositeFieldContainer[_rig_pb2.Gait]
    max_count: int
    model: _rig_pb2.Model
    def __init__(self, model: _Optional[_Union[_rig_pb2.Model, _Mapping]] = ..., gaits: _Optional[_Iterable[_Union[_rig_pb2.Gait, _Mapping]]] = ..., detailed_count: _Optional[int] = ..., max_count: _Optional[int] = ...) -> None: ...

class Crowd(_message.Message):
    __slots__ = ["acceleration", "character", "colors", "count", "flees", "goal_choice", "goals", "groups", "height", "height_variation", "hunts", "jitter", "map_spacing", "mind", "on_arrival", "radius", "radius_variation", "routing", "source", "spacing", "speed", "speed_variation", "steering", "step_height", "time_horizon", "top_speed", "waypoints"]
    ACCELERATION_FIELD_NUMBER: _ClassVar[int]
    CHARACTER_FIELD_NUMBER: _ClassVar[int]
    COLORS_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    FLEES_FIELD_NUMBER: _ClassVar[int]
    GOALS_FIELD_NUMBER: _ClassVar[int]
    GOAL_CHOICE_FIELD_NUMBER: _ClassVar[int]
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_VARIATION_FIELD_NUMBER: _ClassVar[int]
    HUNTS_FIELD_NUMBER: _ClassVar[int]
    JITTER_FIELD_NUMBER: _ClassVar[int]
    MAP_SPACING_FIELD_NUMBER: _ClassVar[int]
    MIND_FIELD_NUMBER: _ClassVar[int]
    ON_ARRIVAL_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    RADIUS_VARIATION_FIELD_NUMBER: _ClassVar[int]
    ROUTING_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    SPACING_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    SPEED_VARIATION_FIELD_NUMBER: _ClassVar[int]
    STEERING_FIELD_NUMBER: _ClassVar[int]
    STEP_HEIGHT_FIELD_NUMBER: _ClassVar[int]
    TIME_HORIZON_FIELD_NUMBER: _ClassVar[int]
    TOP_SPEED_FIELD_NUMBER: _ClassVar[int]
    WAYPOINTS_FIELD_NUMBER: _ClassVar[int]
    acceleration: float
    character: AgentCharacter
    colors: _containers.RepeatedCompositeFieldContainer[_values_pb2.Color]
    count: int
    flees: Fleeing
    goal_choice: GoalChoice
    goals: _containers.RepeatedScalarFieldContainer[str]
    groups: Groups
    height: float
    height_variation: float
    hunts: Hunting
    jitter: float
    map_spacing: float
    mind: _mind_pb2.Mind
    on_arrival: Arrival
    radius: float
    radius_variation: float
    routing: Routing
    source: CrowdSource
    spacing: float
    speed: float
    speed_variation: float
    steering: CrowdSteering
    step_height: float
    time_horizon: float
    top_speed: float
    waypoints: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, count: _Optional[int] = ..., radius: _Optional[float] = ..., speed: _Optional[float] = ..., goals: _Optional[_Iterable[str]] = ..., on_arrival: _Optional[_Union[Arrival, str]] = ..., waypoints: _Optional[_Iterable[str]] = ..., goal_choice: _Optional[_Union[GoalChoice, str]] = ..., routing: _Optional[_Union[Routing, str]] = ..., steering: _Optional[_Union[CrowdSteering, str]] = ..., time_horizon: _Optional[float] = ..., top_speed: _Optional[float] = ..., acceleration: _Optional[float] = ..., height: _Optional[float] = ..., step_height: _Optional[float] = ..., speed_variation: _Optional[float] = ..., radius_variation: _Optional[float] = ..., height_variation: _Optional[float] = ..., spacing: _Optional[float] = ..., jitter: _Optional[float] = ..., source: _Optional[_Union[CrowdSource, _Mapping]] = ..., groups: _Optional[_Union[Groups, _Mapping]] = ..., map_spacing: _Optional[float] = ..., hunts: _Optional[_Union[Hunting, _Mapping]] = ..., flees: _Optional[_Union[Fleeing, _Mapping]] = ..., mind: _Optional[_Union[_mind_pb2.Mind, _Mapping]] = ..., character: _Optional[_Union[AgentCharacter, _Mapping]] = ..., colors: _Optional[_Iterable[_Union[_values_pb2.Color, _Mapping]]] = ...) -> None: ...

class CrowdSource(_message.Message):
    __slots__ = ["max_count", "rate"]
    MAX_COUNT_FIELD_NUMBER: _ClassVar[int]
    RATE_FIELD_NUMBER: _ClassVar[int]
    max_count: int
    rate: float
    def __init__(self, rate: _Optional[float] = ..., max_count: _Optional[int] = ...) -> None: ...

class Fleeing(_message.Message):
    __slots__ = ["prediction", "range", "threats"]
    PREDICTION_FIELD_NUMBER: _ClassVar[int]
    RANGE_FIELD_NUMBER: _ClassVar[int]
    THREATS_FIELD_NUMBER: _ClassVar[int]
    prediction: float
    range: float
    threats: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, threats: _Optional[_Iterable[str]] = ..., range: _Optional[float] = ..., prediction: _Optional[float] = ...) -> None: ...

class Flock(_message.Message):
    __slots__ = ["acceleration", "alignment", "avoidance", "bank_degrees", "character", "cohesion", "colors", "count", "field_of_view_degrees", "flees", "home", "hunts", "migration", "min_speed", "mind", "neighbors", "radius", "radius_variation", "separation", "sight", "spacing", "speed", "speed_variation", "time_horizon", "top_speed", "turn_degrees_per_second", "wander"]
    ACCELERATION_FIELD_NUMBER: _ClassVar[int]
    ALIGNMENT_FIELD_NUMBER: _ClassVar[int]
    AVOIDANCE_FIELD_NUMBER: _ClassVar[int]
    BANK_DEGREES_FIELD_NUMBER: _ClassVar[int]
    CHARACTER_FIELD_NUMBER: _ClassVar[int]
    COHESION_FIELD_NUMBER: _ClassVar[int]
    COLORS_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    FIELD_OF_VIEW_DEGREES_FIELD_NUMBER: _ClassVar[int]
    FLEES_FIELD_NUMBER: _ClassVar[int]
    HOME_FIELD_NUMBER: _ClassVar[int]
    HUNTS_FIELD_NUMBER: _ClassVar[int]
    MIGRATION_FIELD_NUMBER: _ClassVar[int]
    MIND_FIELD_NUMBER: _ClassVar[int]
    MIN_SPEED_FIELD_NUMBER: _ClassVar[int]
    NEIGHBORS_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    RADIUS_VARIATION_FIELD_NUMBER: _ClassVar[int]
    SEPARATION_FIELD_NUMBER: _ClassVar[int]
    SIGHT_FIELD_NUMBER: _ClassVar[int]
    SPACING_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    SPEED_VARIATION_FIELD_NUMBER: _ClassVar[int]
    TIME_HORIZON_FIELD_NUMBER: _ClassVar[int]
    TOP_SPEED_FIELD_NUMBER: _ClassVar[int]
    TURN_DEGREES_PER_SECOND_FIELD_NUMBER: _ClassVar[int]
    WANDER_FIELD_NUMBER: _ClassVar[int]
    acceleration: float
    alignment: float
    avoidance: ObstacleAvoidance
    bank_degrees: float
    character: AgentCharacter
    cohesion: float
    colors: _containers.RepeatedCompositeFieldContainer[_values_pb2.Color]
    count: int
    field_of_view_degrees: float
    flees: Fleeing
    home: str
    hunts: Hunting
    migration: Migration
    min_speed: float
    mind: _mind_pb2.Mind
    neighbors: int
    radius: float
    radius_variation: float
    separation: float
    sight: float
    spacing: float
    speed: float
    speed_variation: float
    time_horizon: float
    top_speed: float
    turn_degrees_per_second: float
    wander: float
    def __init__(self, count: _Optional[int] = ..., radius: _Optional[float] = ..., speed: _Optional[float] = ..., min_speed: _Optional[float] = ..., top_speed: _Optional[float] = ..., acceleration: _Optional[float] = ..., turn_degrees_per_second: _Optional[float] = ..., bank_degrees: _Optional[float] = ..., neighbors: _Optional[int] = ..., sight: _Optional[float] = ..., field_of_view_degrees: _Optional[float] = ..., spacing: _Optional[float] = ..., separation: _Optional[float] = ..., alignment: _Optional[float] = ..., cohesion: _Optional[float] = ..., migration: _Optional[_Union[Migration, _Mapping]] = ..., home: _Optional[str] = ..., avoidance: _Optional[_Union[ObstacleAvoidance, str]] = ..., time_horizon: _Optional[float] = ..., speed_variation: _Optional[float] = ..., radius_variation: _Optional[float] = ..., hunts: _Optional[_Union[Hunting, _Mapping]] = ..., flees: _Optional[_Union[Fleeing, _Mapping]] = ..., mind: _Optional[_Union[_mind_pb2.Mind, _Mapping]] = ..., character: _Optional[_Union[AgentCharacter, _Mapping]] = ..., colors: _Optional[_Iterable[_Union[_values_pb2.Color, _Mapping]]] = ..., wander: _Optional[float] = ...) -> None: ...

class Groups(_message.Message):
    __slots__ = ["form_rate", "part_rate", "share", "size"]
    FORM_RATE_FIELD_NUMBER: _ClassVar[int]
    PART_RATE_FIELD_NUMBER: _ClassVar[int]
    SHARE_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    form_rate: float
    part_rate: float
    share: float
    size: int
    def __init__(self, size: _Optional[int] = ..., share: _Optional[float] = ..., form_rate: _Optional[float] = ..., part_rate: _Optional[float] = ...) -> None: ...

class Hunting(_message.Message):
    __slots__ = ["prediction", "prey", "range", "reach", "removes", "rest_seconds"]
    PREDICTION_FIELD_NUMBER: _ClassVar[int]
    PREY_FIELD_NUMBER: _ClassVar[int]
    RANGE_FIELD_NUMBER: _ClassVar[int]
    REACH_FIELD_NUMBER: _ClassVar[int]
    REMOVES_FIELD_NUMBER: _ClassVar[int]
    REST_SECONDS_FIELD_NUMBER: _ClassVar[int]
    prediction: float
    prey: _containers.RepeatedScalarFieldContainer[str]
    range: float
    reach: float
    removes: bool
    rest_seconds: float
    def __init__(self, prey: _Optional[_Iterable[str]] = ..., range: _Optional[float] = ..., prediction: _Optional[float] = ..., reach: _Optional[float] = ..., rest_seconds: _Optional[float] = ..., removes: bool = ...) -> None: ...

class Migration(_message.Message):
    __slots__ = ["direction", "strength", "waypoints"]
    DIRECTION_FIELD_NUMBER: _ClassVar[int]
    STRENGTH_FIELD_NUMBER: _ClassVar[int]
    WAYPOINTS_FIELD_NUMBER: _ClassVar[int]
    direction: _values_pb2.Vec3
    strength: float
    waypoints: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, direction: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., waypoints: _Optional[_Iterable[str]] = ..., strength: _Optional[float] = ...) -> None: ...

class Arrival(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class GoalChoice(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Routing(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class CrowdSteering(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class ObstacleAvoidance(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
