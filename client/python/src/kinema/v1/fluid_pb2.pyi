from kinema.v1 import values_pb2 as _values_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

CLOUD_STYLE_ELLIPSOIDS: CloudStyle
CLOUD_STYLE_KERNELS: CloudStyle
CLOUD_STYLE_UNSPECIFIED: CloudStyle
DESCRIPTOR: _descriptor.FileDescriptor
LIQUID_METHOD_APIC: LiquidMethod
LIQUID_METHOD_FLIP: LiquidMethod
LIQUID_METHOD_SPH: LiquidMethod
LIQUID_METHOD_UNSPECIFIED: LiquidMethod

class Cloud(_message.Message):
    __slots__ = ["billow_size", "count", "drift", "frequency", "opacity", "puffs", "spacing", "style", "turbulence"]
    BILLOW_SIZE_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    DRIFT_FIELD_NUMBER: _ClassVar[int]
    FREQUENCY_FIELD_NUMBER: _ClassVar[int]
    OPACITY_FIELD_NUMBER: _ClassVar[int]
    PUFFS_FIELD_NUMBER: _ClassVar[int]
    SPACING_FIELD_NUMBER: _ClassVar[int]
    STYLE_FIELD_NUMBER: _ClassVar[int]
    TURBULENCE_FIELD_NUMBER: _ClassVar[int]
    billow_size: float
    count: int
    drift: _values_pb2.Vec3
    frequency: float
    opacity: float
    puffs: _containers.RepeatedCompositeFieldContainer[Puff]
    spacing: float
    style: CloudStyle
    turbulence: float
    def __init__(self, style: _Optional[_Union[CloudStyle, str]] = ..., puffs: _Optional[_Iterable[_Union[Puff, _Mapping]]] = ..., count: _Optional[int] = ..., turbulence: _Optional[float] = ..., billow_size: _Optional[float] = ..., frequency: _Optional[float] = ..., drift: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., opacity: _Optional[float] = ..., spacing: _Optional[float] = ...) -> None: ...

class Fire(_message.Message):
    __slots__ = ["burn_rate", "colors", "expansion", "heat", "hottest", "ignition", "soot"]
    BURN_RATE_FIELD_NUMBER: _ClassVar[int]
    COLORS_FIELD_NUMBER: _ClassVar[int]
    EXPANSION_FIELD_NUMBER: _ClassVar[int]
    HEAT_FIELD_NUMBER: _ClassVar[int]
    HOTTEST_FIELD_NUMBER: _ClassVar[int]
    IGNITION_FIELD_NUMBER: _ClassVar[int]
    SOOT_FIELD_NUMBER: _ClassVar[int]
    burn_rate: float
    colors: _containers.RepeatedCompositeFieldContainer[_values_pb2.Color]
    expansion: float
    heat: float
    hottest: float
    ignition: float
    soot: float
    def __init__(self, ignition: _Optional[float] = ..., burn_rate: _Optional[float] = ..., heat: _Optional[float] = ..., soot: _Optional[float] = ..., expansion: _Optional[float] = ..., colors: _Optional[_Iterable[_Union[_values_pb2.Color, _Mapping]]] = ..., hottest: _Optional[float] = ...) -> None: ...

class Gas(_message.Message):
    __slots__ = ["affects", "buoyancy", "closed", "cooling", "dissipation", "fire", "moisture", "opacity", "sides", "smoke_weight", "spacing", "viscosity", "vorticity_confinement"]
    AFFECTS_FIELD_NUMBER: _ClassVar[int]
    BUOYANCY_FIELD_NUMBER: _ClassVar[int]
    CLOSED_FIELD_NUMBER: _ClassVar[int]
    COOLING_FIELD_NUMBER: _ClassVar[int]
    DISSIPATION_FIELD_NUMBER: _ClassVar[int]
    FIRE_FIELD_NUMBER: _ClassVar[int]
    MOISTURE_FIELD_NUMBER: _ClassVar[int]
    OPACITY_FIELD_NUMBER: _ClassVar[int]
    SIDES_FIELD_NUMBER: _ClassVar[int]
    SMOKE_WEIGHT_FIELD_NUMBER: _ClassVar[int]
    SPACING_FIELD_NUMBER: _ClassVar[int]
    VISCOSITY_FIELD_NUMBER: _ClassVar[int]
    VORTICITY_CONFINEMENT_FIELD_NUMBER: _ClassVar[int]
    affects: _containers.RepeatedScalarFieldContainer[str]
    buoyancy: float
    closed: bool
    cooling: float
    dissipation: float
    fire: Fire
    moisture: Moisture
    opacity: float
    sides: Sides
    smoke_weight: float
    spacing: float
    viscosity: float
    vorticity_confinement: float
    def __init__(self, spacing: _Optional[float] = ..., closed: bool = ..., sides: _Optional[_Union[Sides, _Mapping]] = ..., viscosity: _Optional[float] = ..., vorticity_confinement: _Optional[float] = ..., buoyancy: _Optional[float] = ..., smoke_weight: _Optional[float] = ..., dissipation: _Optional[float] = ..., cooling: _Optional[float] = ..., opacity: _Optional[float] = ..., fire: _Optional[_Union[Fire, _Mapping]] = ..., moisture: _Optional[_Union[Moisture, _Mapping]] = ..., affects: _Optional[_Iterable[str]] = ...) -> None: ...

class GasSource(_message.Message):
    __slots__ = ["flow", "fuel", "heat", "noise", "smoke", "vapor", "velocity"]
    FLOW_FIELD_NUMBER: _ClassVar[int]
    FUEL_FIELD_NUMBER: _ClassVar[int]
    HEAT_FIELD_NUMBER: _ClassVar[int]
    NOISE_FIELD_NUMBER: _ClassVar[int]
    SMOKE_FIELD_NUMBER: _ClassVar[int]
    VAPOR_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_FIELD_NUMBER: _ClassVar[int]
    flow: float
    fuel: float
    heat: float
    noise: float
    smoke: float
    vapor: float
    velocity: _values_pb2.Vec3
    def __init__(self, smoke: _Optional[float] = ..., heat: _Optional[float] = ..., fuel: _Optional[float] = ..., vapor: _Optional[float] = ..., velocity: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., flow: _Optional[float] = ..., noise: _Optional[float] = ...) -> None: ...

class Liquid(_message.Message):
    __slots__ = ["density", "gravity_scale", "method", "pour", "spacing", "surface", "surface_tension", "tolerance", "velocity", "viscosity"]
    DENSITY_FIELD_NUMBER: _ClassVar[int]
    GRAVITY_SCALE_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    POUR_FIELD_NUMBER: _ClassVar[int]
    SPACING_FIELD_NUMBER: _ClassVar[int]
    SURFACE_FIELD_NUMBER: _ClassVar[int]
    SURFACE_TENSION_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_FIELD_NUMBER: _ClassVar[int]
    VISCOSITY_FIELD_NUMBER: _ClassVar[int]
    density: float
    gravity_scale: float
    method: LiquidMethod
    pour: Pour
    spacing: float
    surface: bool
    surface_tension: float
    tolerance: float
    velocity: _values_pb2.Vec3
    viscosity: float
    def __init__(self, method: _Optional[_Union[LiquidMethod, str]] = ..., spacing: _Optional[float] = ..., density: _Optional[float] = ..., viscosity: _Optional[float] = ..., surface_tension: _Optional[float] = ..., velocity: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., pour: _Optional[_Union[Pour, _Mapping]] = ..., gravity_scale: _Optional[float] = ..., tolerance: _Optional[float] = ..., surface: bool = ...) -> None: ...

class Moisture(_message.Message):
    __slots__ = ["humidity", "lapse_rate", "temperature"]
    HUMIDITY_FIELD_NUMBER: _ClassVar[int]
    LAPSE_RATE_FIELD_NUMBER: _ClassVar[int]
    TEMPERATURE_FIELD_NUMBER: _ClassVar[int]
    humidity: float
    lapse_rate: float
    temperature: float
    def __init__(self, temperature: _Optional[float] = ..., lapse_rate: _Optional[float] = ..., humidity: _Optional[float] = ...) -> None: ...

class Ocean(_message.Message):
    __slots__ = ["choppiness", "depth", "direction_degrees", "height", "spread_degrees", "swells", "wind_speed"]
    CHOPPINESS_FIELD_NUMBER: _ClassVar[int]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    DIRECTION_DEGREES_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    SPREAD_DEGREES_FIELD_NUMBER: _ClassVar[int]
    SWELLS_FIELD_NUMBER: _ClassVar[int]
    WIND_SPEED_FIELD_NUMBER: _ClassVar[int]
    choppiness: float
    depth: float
    direction_degrees: float
    height: float
    spread_degrees: float
    swells: _containers.RepeatedCompositeFieldContainer[Swell]
    wind_speed: float
    def __init__(self, wind_speed: _Optional[float] = ..., direction_degrees: _Optional[float] = ..., spread_degrees: _Optional[float] = ..., swells: _Optional[_Iterable[_Union[Swell, _Mapping]]] = ..., depth: _Optional[float] = ..., height: _Optional[float] = ..., choppiness: _Optional[float] = ...) -> None: ...

class Pour(_message.Message):
    __slots__ = ["max_count", "open"]
    MAX_COUNT_FIELD_NUMBER: _ClassVar[int]
    OPEN_FIELD_NUMBER: _ClassVar[int]
    max_count: int
    open: bool
    def __init__(self, max_count: _Optional[int] = ..., open: bool = ...) -> None: ...

class Puff(_message.Message):
    __slots__ = ["position", "radius"]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    position: _values_pb2.Vec3
    radius: _values_pb2.Extent3
    def __init__(self, position: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ..., radius: _Optional[_Union[_values_pb2.Extent3, _Mapping]] = ...) -> None: ...

class Ripples(_message.Message):
    __slots__ = ["damping", "open", "speed"]
    DAMPING_FIELD_NUMBER: _ClassVar[int]
    OPEN_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    damping: float
    open: bool
    speed: float
    def __init__(self, speed: _Optional[float] = ..., damping: _Optional[float] = ..., open: bool = ...) -> None: ...

class ShallowWater(_message.Message):
    __slots__ = ["depth", "open", "roughness"]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    OPEN_FIELD_NUMBER: _ClassVar[int]
    ROUGHNESS_FIELD_NUMBER: _ClassVar[int]
    depth: float
    open: bool
    roughness: float
    def __init__(self, roughness: _Optional[float] = ..., depth: _Optional[float] = ..., open: bool = ...) -> None: ...

class Side(_message.Message):
    __slots__ = ["open", "velocity"]
    OPEN_FIELD_NUMBER: _ClassVar[int]
    VELOCITY_FIELD_NUMBER: _ClassVar[int]
    open: bool
    velocity: _values_pb2.Vec3
    def __init__(self, open: bool = ..., velocity: _Optional[_Union[_values_pb2.Vec3, _Mapping]] = ...) -> None: ...

class Sides(_message.Message):
    __slots__ = ["back", "bottom", "front", "left", "right", "top"]
    BACK_FIELD_NUMBER: _ClassVar[int]
    BOTTOM_FIELD_NUMBER: _ClassVar[int]
    FRONT_FIELD_NUMBER: _ClassVar[int]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    RIGHT_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    back: Side
    bottom: Side
    front: Side
    left: Side
    right: Side
    top: Side
    def __init__(self, left: _Optional[_Union[Side, _Mapping]] = ..., right: _Optional[_Union[Side, _Mapping]] = ..., bottom: _Optional[_Union[Side, _Mapping]] = ..., top: _Optional[_Union[Side, _Mapping]] = ..., back: _Optional[_Union[Side, _Mapping]] = ..., front: _Optional[_Union[Side, _Mapping]] = ...) -> None: ...

class Sink(_message.Message):
    __slots__ = ["affects", "flow"]
    AFFECTS_FIELD_NUMBER: _ClassVar[int]
    FLOW_FIELD_NUMBER: _ClassVar[int]
    affects: _containers.RepeatedScalarFieldContainer[str]
    flow: float
    def __init__(self, flow: _Optional[float] = ..., affects: _Optional[_Iterable[str]] = ...) -> None: ...

class Swell(_message.Message):
    __slots__ = ["direction_degrees", "height", "wavelength"]
    DIRECTION_DEGREES_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    WAVELENGTH_FIELD_NUMBER: _ClassVar[int]
    direction_degrees: float
    height: float
    wavelength: float
    def __init__(self, wavelength: _Optional[float] = ..., height: _Optional[float] = ..., direction_degrees: _Optional[float] = ...) -> None: ...

class Water(_message.Message):
    __slots__ = ["bed", "density", "ocean", "ripples", "shallow"]
    BED_FIELD_NUMBER: _ClassVar[int]
    DENSITY_FIELD_NUMBER: _ClassVar[int]
    OCEAN_FIELD_NUMBER: _ClassVar[int]
    RIPPLES_FIELD_NUMBER: _ClassVar[int]
    SHALLOW_FIELD_NUMBER: _ClassVar[int]
    bed: _containers.RepeatedScalarFieldContainer[str]
    density: float
    ocean: Ocean
    ripples: Ripples
    shallow: ShallowWater
    def __init__(self, ripples: _Optional[_Union[Ripples, _Mapping]] = ..., ocean: _Optional[_Union[Ocean, _Mapping]] = ..., shallow: _Optional[_Union[ShallowWater, _Mapping]] = ..., density: _Optional[float] = ..., bed: _Optional[_Iterable[str]] = ...) -> None: ...

class WaterSource(_message.Message):
    __slots__ = ["amplitude", "flow", "frequency"]
    AMPLITUDE_FIELD_NUMBER: _ClassVar[int]
    FLOW_FIELD_NUMBER: _ClassVar[int]
    FREQUENCY_FIELD_NUMBER: _ClassVar[int]
    amplitude: float
    flow: float
    frequency: float
    def __init__(self, amplitude: _Optional[float] = ..., frequency: _Optional[float] = ..., flow: _Optional[float] = ...) -> None: ...

class LiquidMethod(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class CloudStyle(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
