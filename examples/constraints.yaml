description: A figure and a turret watch a firefly, a balloon trails it, and one control curls a tail.
nodes:
  - name: ground
    shape: {plane: {}}
  - name: firefly
    shape: {sphere: {radius: 0.05}}
    material: {color: "#fff3b0", emissive: "#ffd54a"}
    tracks:
      - {property: position, formula: "1.8 * sin(1.3 * t), 1.5 + 0.6 * sin(2.1 * t), 1.1"}

  # The neck takes half of the turn and the head the rest, as far as its limit lets it.
  - name: watcher
    model: {file: assets/humanoid.glb}
    play: {clip: idle, repeat: loop}
    constraints:
      - {joint: Neck, look_at: {target: firefly, up: [0, 1, 0]}, weight: 0.5}
      - {joint: Head, look_at: {target: firefly, up: [0, 1, 0]}}
      - {joint: Head, limit: {min_degrees: [-25, -35, -15], max_degrees: [25, 35, 15]}}

  - name: post
    position: [-1.5, 0.35, 0]
    shape: {cylinder: {radius: 0.08, length: 0.7}}
  - name: turret
    position: [-1.5, 0.8, 0]
    shape: {box: {size: [0.14, 0.14, 0.7]}}
    material: {color: "#3d8fe5"}
    constraints: [{look_at: {target: firefly}}]

  - name: peg
    position: [-0.8, 0.05, 1.1]
    shape: {sphere: {radius: 0.05}}
  - name: balloon
    shape: {sphere: {radius: 0.14}}
    material: {color: "#e5533d"}
    constraints:
      - copy: {target: firefly, position: true}
      - limit: {target: peg, max_distance: 0.8}

  - name: tail
    position: [1.4, 0, 0]
    controls: {curl: 0}
    skeleton:
      joints:
        - {name: a}
        - {name: b, parent: a, offset: [0, 0.4, 0]}
        - {name: c, parent: b, offset: [0, 0.35, 0]}
        - {name: d, parent: c, offset: [0, 0.3, 0]}
        - {name: tip, parent: d, offset: [0, 0.25, 0]}
    tracks:
      - {property: controls.curl, formula: sin(2 * t)}
      - &curl {joint: b, property: rotation.euler_degrees.z, driver: tail.controls.curl, formula: 35 * t}
      - {<<: *curl, joint: c, formula: 50 * t}
      - {<<: *curl, joint: d, formula: 70 * t}
