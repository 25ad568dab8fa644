description: >-
  Generated gaits. One person goes round a hilly track, from a stroll to a run and back, with a
  child behind; another, on telescoping legs, circles the other way.
nodes:
  - name: hills
    shape: {height_field: {size: 60, resolution: 300, formula: 0.3 * sin(0.9 * x) * cos(0.7 * z)}}
    material: {color: "#8fb866", roughness: 1}
  - name: track
    visible: false
    shape: {curve: {points: [[-2, 0, 2.5], [2, 0, 2.5], [4, 0, 0], [2, 0, -2.5], [-2, 0, -2.5], [-4, 0, 0]], closed: true, interpolation: catmull_rom}}

  - name: jogger
    model: &person {file: assets/person.glb}
    walk: {ground: [hills]}
    body_forces: {}
    follow: {curve: track, speed: 1, repeat: loop}
    tracks: &pace [{property: follow.speed, formula: 2.3 - 1.4 * cos(0.5 * t)}]
  - name: child
    scale: 0.62
    model: *person
    walk: {ground: [hills]}
    follow: {curve: track, speed: 1, offset: -1.4, repeat: loop}
    tracks: *pace

  # With no curve, `speed` moves it and its rotation steers it.
  - name: stroller
    position: [-1.5, 0, 0]
    model: *person
    walk: {speed: 1.1, ground: [hills], method: telescoping}
    tracks: [{property: rotation.euler_degrees.y, formula: 42 * t}]

  - {name: view, position: [0.5, 2.2, 7], camera: {center: [0.5, 0.6, 0.6]}}
