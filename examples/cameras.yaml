description: A dolly zoom, a tracking shot and a crane, cut together under moving lights.
cuts:
  - {time: 0, camera: dolly}
  - {time: 3, camera: tracking}
  - {time: 6, camera: crane}
nodes:
  # The lens widens as the eye closes in, so that the picture is always 2.4 m
  # high where the hero stands. The hero keeps one size while the hall falls away.
  - name: dolly
    position: [0, 1.1, 9]
    camera: {center: [0, 1, 0], aspect: 1.85}
    tracks:
      - {property: position.z, formula: "9 * 0.55 ^ min(t, 3)"}
      - property: camera.field_of_view_degrees
        formula: "360 / pi * atan(1.2 / (9 * 0.55 ^ min(t, 3)))"

  # It rides with the runner, so its eye and centre are in the runner's space.
  - name: tracking
    parent: runner
    position: [1.57, 0.7, 2.72]
    camera: {center: [0, 0.95, 0], field_of_view_degrees: 40, aspect: 2.39}

  # It rises, and the picture opens out and tilts level.
  - name: crane
    camera: {center: [0, 0.8, 0], up: [0.35, 1, 0]}
    tracks:
      - property: position
        interpolation: cubic
        keys: [{time: 6, value: [-1, 0.4, 3]}, {time: 9, value: [1.5, 8, 7]}]
      - property: camera.up.x
        interpolation: cubic
        keys: [{time: 6, value: 0.35}, {time: 8, value: 0}]
      - property: camera.aspect
        keys: [{time: 6, value: 2.39}, {time: 8, value: 1.5}]

  - name: moon
    position: [-5, 9, 3]
    light: {kind: directional, center: [0, 0, 0], color: "#a9bfff", intensity: 0.45}
  - name: spot
    light: {kind: spot, center: [0, 0.8, 0], color: "#fff0d8", intensity: 40, cone_degrees: 17}
    tracks:
      - {property: position, formula: "3 * cos(0.8 * t), 4, 3.5"}
  - name: fill
    parent: runner
    position: [0.2, 2.2, 1.5]
    light: {kind: spot, center: [0, 1, 0], intensity: 3, softness: 0.6, shadows: false}
  - name: lantern
    shape: {sphere: {radius: 0.07}}
    material: {color: "#ffb060", emissive: "#ffb060"}
    light: {color: "#ffa04a"}
    tracks:
      - {property: position, formula: "1.3 * sin(t), 2.2, -3 + 1.5 * cos(0.7 * t)"}
      - {property: light.intensity, formula: 7 + sin(9 * t)}

  - name: ground
    shape: {plane: {}}
  - name: columns
    position: [-1.9, 1.5, -14]
    shape: {cylinder: {radius: 0.22, length: 3}}
    material: {color: "#d8cfc0"}
    copies: {count: [2, 1, 6], spacing: [3.8, 1, 2.5]}
  - name: hero
    model: {file: assets/humanoid.glb}
    play: {clip: idle, repeat: loop}
  - name: runner
    model: {file: assets/humanoid.glb}
    play: {clip: run, repeat: loop}
    tracks:
      - {property: position, formula: "3.14 * sin(t - 1), 0, 3.14 * cos(t - 1) - 5.25"}
      - {property: rotation.euler_degrees.y, formula: 90 + 180 / pi * (t - 1)}
