description: Water runs down a flume and turns a wheel on a hinge.
seed: 2
nodes:
  - name: meadow
    shape:
      height_field:
        size: 14
        resolution: 72
        # Rolling ground, with a hollow for the water to gather in.
        formula: >-
          0.5 + 0.08 * sin(1.5 * x) * sin(2 * z) + 0.9 * smoothstep(2, 7, -z) * (1 + 0.4 * sin(x))
          - 0.45 * exp(-((x - 1) / 2.4)^2 - (z / 1.3)^2)
    material: {color: "#7d9b5a", roughness: 1}
    collider: {friction: 0.6}

  - name: wheel
    position: [0, 1.5, 0]
    material: {color: "#a9703c"}
    rigid: {mass: 80, angular_drag: 4}
    shape:
      compound:
        parts:
          - {shape: {cylinder: {radius: 0.62, length: 0.52}}, rotation: &across {euler_degrees: [90, 0, 0]}}
          - {shape: &plank {box: {size: [2, 0.04, 0.5]}}}
          - {shape: *plank, rotation: {euler_degrees: [0, 0, 36]}}
          - {shape: *plank, rotation: {euler_degrees: [0, 0, 72]}}
          - {shape: *plank, rotation: {euler_degrees: [0, 0, 108]}}
          - {shape: *plank, rotation: {euler_degrees: [0, 0, 144]}}
          # A lip on each end of a plank makes a bucket.
          - {shape: &lip {box: {size: [0.04, 0.3, 0.5]}}, position: [1, 0.13, 0]}
          - {shape: *lip, position: [0.733, 0.693, 0], rotation: {euler_degrees: [0, 0, 36]}}
          - {shape: *lip, position: [0.185, 0.991, 0], rotation: {euler_degrees: [0, 0, 72]}}
          - {shape: *lip, position: [-0.433, 0.911, 0], rotation: {euler_degrees: [0, 0, 108]}}
          - {shape: *lip, position: [-0.885, 0.483, 0], rotation: {euler_degrees: [0, 0, 144]}}
          - {shape: *lip, position: [-1, -0.13, 0], rotation: {euler_degrees: [0, 0, 180]}}
          - {shape: *lip, position: [-0.733, -0.693, 0], rotation: {euler_degrees: [0, 0, 216]}}
          - {shape: *lip, position: [-0.185, -0.991, 0], rotation: {euler_degrees: [0, 0, 252]}}
          - {shape: *lip, position: [0.433, -0.911, 0], rotation: {euler_degrees: [0, 0, 288]}}
          - {shape: *lip, position: [0.885, -0.483, 0], rotation: {euler_degrees: [0, 0, 324]}}
  # The wheel carries the colliders of its children, and takes the blows on them.
  - name: cheeks
    parent: wheel
    material: {color: "#d8ecf530", roughness: 0.2}
    collider: {friction: 0}
    shape:
      compound:
        parts:
          - {shape: &cheek {cylinder: {radius: 1.06, length: 0.02}}, position: [0, 0, 0.26], rotation: *across}
          - {shape: *cheek, position: [0, 0, -0.26], rotation: *across}
  - name: bearing
    position: [0, 1.5, 0]
    joint: {body: wheel, hinge: {axis: [0, 0, 1]}}

  - name: frame
    material: {color: "#54402f"}
    shape:
      compound:
        parts:
          - {shape: {cylinder: {radius: 0.06, length: 1.2}}, position: [0, 1.5, 0], rotation: *across}
          - shape: &pier
              hull:
                points: [[-0.4, 0, -0.06], [0.4, 0, -0.06], [-0.4, 0, 0.06], [0.4, 0, 0.06],
                         [-0.1, 1.62, -0.05], [0.1, 1.62, -0.05], [-0.1, 1.62, 0.05], [0.1, 1.62, 0.05]]
            position: [0, 0, 0.45]
          - {shape: *pier, position: [0, 0, -0.45]}
          - {shape: {box: {size: [0.12, 2.9, 0.12]}}, position: [-2, 1.45, 0]}

  - name: flume
    position: [-1.45, 2.85, 0]
    rotation: {euler_degrees: [0, 0, -5]}
    material: {color: "#8a6240"}
    collider: {friction: 0.01}
    shape:
      compound:
        parts:
          - {shape: {box: {size: [2.4, 0.04, 0.44]}}}
          - {shape: &bank {box: {size: [2.4, 0.14, 0.04]}}, position: [0, 0.07, 0.2]}
          - {shape: *bank, position: [0, 0.07, -0.2]}
  - name: water
    parent: flume
    position: [-1.1, 0.07, 0]
    shape: {box: {size: [0, 0.08, 0.32]}}
    liquid: {spacing: 0.04, velocity: [1.6, 0, 0], pour: {}}
  - name: soakaway
    position: [3.4, 0, 0]
    shape: {box: {size: [1.6, 2, 6]}}
    sink: {}

  - name: view
    position: [3.2, 3.3, 5.6]
    camera: {center: [0.1, 1.45, 0], field_of_view_degrees: 36}
