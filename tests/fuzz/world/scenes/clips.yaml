description: A state machine with a blend of gaits, a layer and root motion.
nodes:
  - name: runner
    model: {file: assets/humanoid.glb, morphs: {smile: 0.5}}
    controls: {clock: 0}
    tracks: [{property: controls.clock, formula: t}]
    play:
      root_motion: {}
      layers: [{clip: idle, mask: [RightShoulder], except: [RightHand]}]
      state_machine:
        states:
          - {name: move, play: {blend: {speed: 1, gaits: [{clip: idle}, {clip: walk}]}}}
          - {name: flee, play: {clip: run}}
        transitions: [{from: move, to: flee, when: [{property: runner.controls.clock, above: 0.02}]}]
