description: One model idling, walking, running and playing a BVH take, beside the bare take.
nodes:
  - name: ground
    shape: {plane: {}}

  # Tracks on a joint and on morph weights overrule the clip.
  - name: idler
    position: [-2.4, 0, 0]
    model: {file: assets/humanoid.glb}
    play: {clip: idle, repeat: loop}
    tracks:
      - {joint: Head, property: rotation.euler_degrees.y, formula: 35 * sin(1.5 * t)}
      - {property: model.morphs.smile, formula: 0.5 - 0.5 * cos(2 * t)}

  - name: walker
    position: [-1.2, 0, 0]
    model: {file: assets/humanoid.glb}
    play: {clip: walk, repeat: loop}
  - name: hat
    parent: walker/Head
    position: [0, 0.26, 0]
    shape: {cylinder: {radius: 0.085, length: 0.14}}
    material: &felt {color: "#2b2b33"}
  - name: brim
    parent: hat
    position: [0, -0.07, 0]
    shape: {cylinder: {radius: 0.15, length: 0.01}}
    material: *felt

  - name: runner
    model: {file: assets/humanoid.glb}
    play: {clip: run, repeat: loop}

  - name: waver
    position: [1.2, 0, 0]
    model: {file: assets/humanoid.glb}
    play: {file: assets/wave.bvh, repeat: loop}
  - name: take
    position: [2.4, 0, 0]
    model: {file: assets/wave.bvh}
    play: {repeat: loop}
