description: A walker and a runner circle a fountain, whose spray bounces off them.
seed: 1
nodes:
  - name: ground
    shape: {plane: {}}
    collider: {friction: 0.6, restitution: 0.2}
  - name: bowl
    model: {file: assets/bowl.obj}
    collider: {friction: 0.1, restitution: 0.3}
  - name: breeze
    field: {wind: {velocity: [1.5, 0, 0.5]}}
  - name: jet
    position: [0, 0.3, 0]
    particles:
      per_second: 6000
      lifetime: 2.2
      velocity: [0, 7.5, 0]
      spread_degrees: 11
      speed_variation: 0.1
      radius: 0.012
      drag: 0.35
      color_over_life: ["#ffffff", "#6cc3ff", "#2f7fe0", "#2f7fe000"]

  # Each turntable carries its rider at the speed of the clip's stride: 1.25 and 3 m/s.
  - name: inner_ring
    tracks: [{property: rotation.euler_degrees.y, formula: 1.25 / 1.8 * t * 180 / pi}]
  - name: walker
    parent: inner_ring
    position: [-1.8, 0, 0]
    model: {file: assets/humanoid.glb}
    play: {clip: walk, repeat: loop}
    collider: {restitution: 0.3}
  - name: outer_ring
    tracks: [{property: rotation.euler_degrees.y, formula: -3 / 3.2 * t * 180 / pi}]
  - name: runner
    parent: outer_ring
    position: [3.2, 0, 0]
    rotation: {euler_degrees: [0, 0, 8]}
    model: {file: assets/humanoid.glb}
    play: {clip: run, repeat: loop}
    collider: {restitution: 0.3}
  - name: torch
    parent: runner/RightHand
    shape: {sphere: {radius: 0.04}}
    particles:
      per_second: 900
      lifetime: 0.7
      outward_speed: 0.25
      gravity_scale: -0.15
      collide: false
      radius: 0.025
      size_over_life: [1, 0.2]
      color_over_life: ["#fff3b0", "#ff9a2e", "#c2310000"]
