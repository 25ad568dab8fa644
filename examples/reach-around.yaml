description: >-
  A hand goes for a ball that hops from under a shelf to above it, and then behind a post. The
  whole arm keeps clear, and the back helps.
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#d5d9de"}}
  - {name: shelf, position: [-0.1, 1.14, 0.55], shape: {box: {size: [1.1, 0.04, 0.5]}}, material: &wood {color: "#b08150"}}
  - {name: post, position: [-0.3, 0.85, 0.36], shape: {cylinder: {radius: 0.03, length: 1.7}}, material: *wood}
  - name: ball
    shape: {sphere: {radius: 0.035}}
    material: {color: "#3f88c5"}
    position: [0, 0, 0.11]
    parent: goal
  - name: goal
    tracks:
      - property: position
        interpolation: step
        repeat: loop
        keys:
          - {time: 0, value: [-0.08, 0.98, 0.36]}
          - {time: 1.5, value: [-0.05, 1.32, 0.52]}
          - {time: 4.5, value: [-0.48, 1.34, 0.38]}
          - {time: 7.5, value: [-0.08, 0.98, 0.36]}
          - {time: 9.5, value: [-0.08, 0.98, 0.36]}
  - name: person
    model: {file: assets/person.glb}
    play: {clip: idle, repeat: loop}
    reach: [{target: goal, avoid: [shelf, post]}]
    face: {look_at: ball}
  - {name: view, position: [-1.75, 1.4, 0.65], camera: {center: [-0.1, 1.25, 0.25]}}
