description: Two sources make a pattern of ripples, and a ball that drops in adds its own.
nodes:
  - name: bottom
    position: [0, -0.6, 0]
    shape: {plane: {}}
    material: {color: "#e8dcb8"}
    collider: {}
  - name: pond
    shape: {grid: {size: [6, 4], resolution: [241, 161]}}
    water: {ripples: {speed: 0.8, damping: 0.2, open: true}}
  - name: drips
    position: [-1.6, 0, -0.5]
    copies: {count: [1, 1, 2], spacing: 1}
    water_source: {amplitude: 0.09, frequency: 2.2}
  - name: ball
    position: [1.5, 2.5, 0.3]
    shape: {sphere: {radius: 0.2}}
    material: {color: "#e2503a"}
    rigid: {density: 400}
  - name: view
    position: [1.2, 1.7, 4.6]
    camera: {center: [0, 0, 0]}
