description: A fountain in a gusting breeze, splashing in its basin and on the ground.
seed: 1
nodes:
  - name: ground
    shape: {plane: {}}
    collider: {friction: 0.6, restitution: 0.2}

  - name: basin
    position: [0, 0.15, 0]
    shape: {cylinder: {radius: 1.2, length: 0.3}}
    material: {color: "#b9b2a4"}
    collider: {friction: 0.05, restitution: 0.35}
  - name: spout
    position: [0, 0.6, 0]
    shape: {capsule: {radius: 0.08, length: 0.6}}
    material: {color: "#b08d57", metallic: 0.8, roughness: 0.35}

  - name: breeze
    field: {wind: {}}
    tracks:
      - {property: field.wind.velocity.x, formula: 1.5 + 1.5 * sin(0.9 * t)}

  - name: jet
    position: [0, 1, 0]
    shape: {sphere: {radius: 0.03}}
    particles:
      per_second: 12000
      lifetime: 2.6
      lifetime_variation: 0.2
      velocity: [0, 7, 0]
      spread_degrees: 9
      speed_variation: 0.08
      radius: 0.012
      drag: 0.35
      color_over_life: ["#ffffff", "#6cc3ff", "#2f7fe0", "#2f7fe000"]
