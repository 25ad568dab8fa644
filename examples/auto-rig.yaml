description: A bare mesh, and the same mesh with a skeleton fitted into it, waving and walking.
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#d5d9de"}}
  - {name: statue, position: [-1.5, 0, 0], model: {file: assets/bodies/stranger.obj}}
  - name: waver
    model: &rigged {file: assets/bodies/stranger.obj, auto_rig: {}}
    material: {color: "#f3a712"}
    play: {file: assets/wave.bvh, retarget: {}, repeat: loop}
  - name: walker
    position: [0.9, 0, -0.6]
    model: *rigged
    material: {color: "#3f88c5"}
    walk: {speed: 0.9}
    tracks: [{property: rotation.euler_degrees.y, formula: 50 * t}]
  - {name: view, position: [0.6, 1.5, 4.2], camera: {center: [0.2, 0.85, 0]}}
