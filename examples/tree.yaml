description: A tree grows from a seed in six seconds, between two weeds, and sways in the wind.
seed: 2
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#8fb866"}}
  - {name: wind, field: {wind: {velocity: [5, 0, 0]}}, tracks: [{property: field.wind.velocity.x, formula: 4.5 + 2 * sin(0.9 * t)}]}
  - name: tree
    material: {color: "#7a5638", roughness: 1}
    plant:
      axiom: F(0.15)A(0.45)
      generations: 7
      sides: 5
      radius: 0.16
      leaf_size: 0.36
      leaf_color: "#5aa53a"
      tropism: [0, 0.12, 0]
      rules:
        # A bud becomes a stem with three more, or with two.
        - from: A(l)
          to: F(l)/(80 + 40 * random)[&(38)A(0.85 * l)]/(125)[&(33)A(0.8 * l)]/(115)[&(20)A(0.9 * l)]B
        - from: A(l)
          to: F(l)/(70 + 60 * random)[&(36)A(0.85 * l)][^(24)A(0.95 * l)]B
          weight: 0.35
        # Stems lengthen, and the youngest bear leaves.
        - {from: F(l), to: F(1.15 * l)}
        - {from: B, to: "[&(60)L][^(60)L]"}
        - {from: L, to: L(0.6)}
        - {from: L(s), to: L(0)}
    deformers: [{subdivide: {levels: 1}}]
    tracks: [{property: plant.growth, keys: [{time: 0, value: 2}, {time: 6, value: 7}]}]

  - &weed
    name: weed
    position: [-2.4, 0, 1]
    material: {color: "#3d7a35"}
    plant:
      axiom: X
      generations: 5
      length: 0.025
      curves: true
      radius: 0.008
      rules: [{from: X, to: "F[+X]/(70)F[-X]+(12)X"}, {from: F, to: FF}]
    tracks: [{property: plant.growth, keys: [{time: 0, value: 2}, {time: 4, value: 5}]}]
  - {<<: *weed, name: other weed, position: [2.6, 0, 0.6], rotation: {euler_degrees: [0, 150, 0]}}

  - {name: view, position: [0.8, 1.8, 7.5], camera: {center: [0, 2, 0]}}
