description: >-
  New bodies from a model of four, whose elbows have learned to bend from one example. The last is
  a stranger's mesh, which gets its rig from the fit.
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#d5d9de"}}
  - &body
    name: first
    position: [-2.2, 0, -2.5]
    material: {color: "#e4572e"}
    walk: {speed: 0.9}
    model:
      file: assets/bodies/mannequin.glb
      body_shape: &learned
        bodies: [assets/bodies/tall.obj, assets/bodies/stout.obj, assets/bodies/broad.obj]
        poses:
          - file: assets/bodies/flexed.obj
            joints: {LeftLowerArm: {euler_degrees: [0, -100, 0]}, RightLowerArm: {euler_degrees: [0, 100, 0]}}
        components: [2.2]
    tracks: [{property: rotation.euler_degrees.y, formula: "180 * (floor(t / 8) + smoothstep(5, 8, t - 8 * floor(t / 8)))"}]
  - {<<: *body, name: second, position: [-1.1, 0, -2.5], material: {color: "#f3a712"}, model: {file: assets/bodies/mannequin.glb, body_shape: {<<: *learned, components: [-1.5, -1.5]}}}
  - {<<: *body, name: third, position: [0, 0, -2.5], material: {color: "#59a96a"}, model: {file: assets/bodies/mannequin.glb, body_shape: {<<: *learned, components: [0, 2.2]}}}
  - {<<: *body, name: fourth, position: [1.1, 0, -2.5], material: {color: "#3f88c5"}, model: {file: assets/bodies/mannequin.glb, body_shape: {<<: *learned, components: [0, 0, -2.5]}}}
  - {<<: *body, name: stranger, position: [2.2, 0, -2.5], material: {color: "#9b5de5"}, model: {file: assets/bodies/mannequin.glb, body_shape: {<<: *learned, components: [], fit: assets/bodies/stranger.obj}}}
  - {name: view, position: [1.2, 1.6, 4.2], camera: {center: [0.2, 0.9, -0.5]}}
