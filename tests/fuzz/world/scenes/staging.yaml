description: Keys, drivers, constraints, lights and cuts.
cuts: [{time: 0, camera: view}, {time: 0.05, camera: side}]
tracks: [{property: gravity.x, formula: sin(t)}]
nodes:
  - {name: view, position: [0, 2, 6], camera: {center: [0, 1, 0]}}
  - {name: side, parent: view, position: [3, 0, 0], camera: {}}
  - {name: lamp, position: [0, 4, 0], light: {kind: spot, center: [0, 0, 0]}}
  - name: ball
    shape: {sphere: {radius: 0.2}}
    material: {color: "#e4572e", texture: assets/boy.png}
    collider: {}
    controls: {clock: 0}
    squash_and_stretch: {}
    tracks:
      - {property: controls.clock, formula: 2 * t}
      - property: position
        interpolation: catmull_rom
        pace: {distance: [{time: 0, value: 0}, {time: 1, value: 1}]}
        smoothing: {}
        keys: [{time: 0, value: [0, 1, 0]}, {time: 0.5, value: [1, 0, 0]}, {time: 1, value: [2, 1, 0]}]
      - property: rotation
        driver: ball.controls.clock
        ease: {kind: sine}
        keys: [{time: 0, rotation: {axis: [0, 1, 0], degrees: 10}}, {time: 1, rotation: {yaw_pitch_roll_degrees: [90, 5, 0]}}]
  - name: shadow
    rotation: [0, 0, 0, 1]
    constraints: [{copy: {target: ball, position: true}}, {limit: {max_position: [1, 0.5, 1]}}]
  - {name: route, shape: {curve: {over: {box: {}}, points: [[0.5, 0.2, 0], [-0.5, 0, 0.1]]}}}
  - {name: car, follow: {curve: route, duration: 1, pace: {ease: {}}}}
