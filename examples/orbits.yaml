description: >-
  Two planets and a moon go round a sun, three equal stars chase each other in a figure of eight,
  and a cloud of 2,000 particles falls in on itself.
gravity: [0, 0, 0]
nodes:
  # With G = 1, a circular orbit at r round a mass M has a speed of sqrt(M / r).
  - name: system
    position: [-2.6, 0, 0]
    material: {color: "#ffd54a", emissive: "#6b4f00"}
    spring_network:
      gravitation: {}
      masses:
        - {mass: 8, radius: 0.2, velocity: [0, -0.0258, 0]}
        - {mass: 0.001, radius: 0.05, position: [-0.5, 0, 0], velocity: [0, -4, 0]}
        - {mass: 0.09, radius: 0.05, position: [1.5, 0, 0], velocity: [0, 2.3, 0]}
        - {mass: 0.0001, radius: 0.02, position: [1.6, 0, 0], velocity: [0, 1.35, 0]}

  # Chenciner and Montgomery's orbit, which repeats in 6.33 s.
  - name: eight
    position: [0.7, 0, 0]
    material: {color: "#7fc4ff", emissive: "#1f4f80"}
    spring_network:
      gravitation: {}
      radius: 0.08
      masses:
        - {position: [0.97000436, -0.24308753, 0], velocity: [0.46620368, 0.43236573, 0]}
        - {position: [-0.97000436, 0.24308753, 0], velocity: [0.46620368, 0.43236573, 0]}
        - {velocity: [-0.93240737, -0.86473146, 0]}

  - name: cloud
    position: [3.3, 0, 0]
    shape: {sphere: {radius: 1}}
    material: {color: "#ff8a5c"}
    particles:
      count: 2000
      mass: 0.0005
      radius: 0.012
      velocity: [0, 0.4, 0]
      spread_degrees: 180
      gravitation: {softening: 0.05}

  - name: starlight
    rotation: {euler_degrees: [0, 150, 0]}
    light: {kind: directional, intensity: 1.2, shadows: false}
  - name: view
    position: [0, 0, 8.5]
    camera: {center: [0, 0, 0]}
