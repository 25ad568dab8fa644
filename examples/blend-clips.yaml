description: A runner laps three figures that show a cross-fade, a masked layer and an additive one.
nodes:
  - name: ground
    shape: {plane: {}}

  # One control takes it from a stand to a run and back in a lap of 10 s. Root motion moves it, its
  # rotation steers it, and each time that it stops it waves.
  - name: runner
    position: [0, 0, 2.785]
    model: &humanoid {file: assets/humanoid.glb}
    controls: {clock: 0}
    play:
      root_motion: {}
      state_machine:
        states:
          - name: move
            play: {blend: {gaits: [{clip: idle}, {clip: walk}, {clip: run}]}}
          - {name: wave, play: {file: assets/wave.bvh}}
        transitions:
          - {to: wave, fade: 0.4, when: [{property: runner.controls.clock, above: 9.99}]}
          - {to: move, fade: 0.1, when: [{property: runner.controls.clock, below: 9.99}]}
    tracks:
      - property: controls.clock
        repeat: loop
        keys: [{time: 0, value: 0}, {time: 10, value: 10}, {time: 13, value: 10}]
      - property: play.state_machine.states[0].play.blend.speed
        driver: runner.controls.clock
        formula: 1.75 * (1 - cos(pi * t / 5))
      # The distance so far, as an angle round the lap.
      - property: rotation.euler_degrees.y
        driver: runner.controls.clock
        formula: 90 + 36 * (t - sin(pi * t / 5) * 5 / pi)

  # A run fades in over a stand, and out again.
  - name: fader
    position: [-1.2, 0, 0]
    model: *humanoid
    play:
      clip: idle
      repeat: loop
      layers: [{clip: run, repeat: loop, at: 2, until: 8, fade: 1}]

  # The wave has one arm, and the walk has the rest.
  - name: masked
    model: *humanoid
    play:
      clip: walk
      repeat: loop
      layers: [{file: assets/wave.bvh, repeat: loop, mask: [RightShoulder]}]

  # The stand's glances are added to a run, which keeps its lean.
  - name: added
    position: [1.2, 0, 0]
    model: *humanoid
    play:
      clip: run
      repeat: loop
      layers: [{clip: idle, repeat: loop, speed: 2, additive: true, mask: [Spine]}]
