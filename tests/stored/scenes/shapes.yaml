description: A collider that deforms, an implicit one, and a plant in the wind.
nodes:
  - {name: wind, field: {wind: {velocity: [4, 0, 0]}}}
  - {name: hand, tracks: [{property: position.y, formula: sin(t)}]}
  - name: mat
    shape: {grid: {size: 2, resolution: 5}}
    collider: {}
    deformers: [{carrier: hand, pull: {offset: [0, 0.2, 0]}}, {subdivide: {levels: 1}}]
  - name: blob
    position: [3, 0, 0]
    collider: {}
    implicit: {spacing: 0.25, volume: true, parts: [{sphere: {}}]}
    tracks: [{property: "implicit.parts[0].sphere.radius", formula: 0.5 + 0.1 * sin(t)}]
  - {name: dust, position: [0, 0.3, 0], particles: {per_second: 30, lifetime: 1}}
  - {name: weed, position: [-3, 0, 0], plant: {axiom: F, generations: 1, sides: 3, rules: [{from: F, to: "F[+FL]F"}]}}
  - {name: dots, ifs: {count: 20, maps: [{scale: 0.5}, {scale: 0.5, position: [1, 0, 0]}]}}
