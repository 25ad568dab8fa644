description: Bursts of sparks that shrink and cool, and a sparkler on a moving node.
seed: 3
nodes:
  - name: ground
    shape: {plane: {}}
    material: {color: "#20242c"}
    collider: {friction: 0.8, restitution: 0.3}

  - name: gold
    position: [-2.5, 6, 0]
    particles: &shell
      bursts: [{time: 0.1, count: 5000, every: 2.4}]
      outward_speed: 7
      speed_variation: 0.15
      lifetime: 1.8
      lifetime_variation: 0.25
      drag: 2.2
      gravity_scale: 0.4
      radius: 0.03
      size_over_life: [1, 1, 0.2]
      color_over_life: ["#ffffff", "#ffc53d", "#ff5a1f", "#7a1f0000"]
  - name: blue
    position: [2.5, 7, -1]
    particles:
      <<: *shell
      bursts: [{time: 0.9, count: 5000, every: 2.4}]
      color_over_life: ["#ffffff", "#62c8ff", "#6a4dff", "#2a106000"]
  # Born along a thin rod and thrown outward, these make a ring.
  - name: ring
    position: [0, 5, 1]
    rotation: {euler_degrees: [55, 0, 20]}
    shape: {cylinder: {radius: 0.000001, length: 0.1}}
    particles:
      <<: *shell
      bursts: [{time: 1.7, count: 2500, every: 2.4}]
      speed_variation: 0.04
      color_over_life: ["#ffffff", "#7dff8a", "#13a05000"]

  - name: sparkler
    tracks:
      - {property: position, formula: "3 * cos(1.5 * t), 1.2 + 0.5 * sin(4 * t), 3 * sin(1.5 * t)"}
    particles:
      per_second: 4000
      outward_speed: 1.5
      speed_variation: 0.8
      inherit_velocity: 0.3
      lifetime: 1.2
      drag: 1
      radius: 0.02
      size_over_life: [1, 0.3]
      color_over_life: ["#fff6d5", "#ffab2e", "#c2310000"]

  # A scene with a light of its own is drawn by night.
  - name: flash
    position: [0, 9, 9]
    light: {color: "#ffe9d0", intensity: 150, shadows: false}
  - name: view
    position: [0, 3, 17]
    camera: {center: [0, 5, 0], field_of_view_degrees: 40}
