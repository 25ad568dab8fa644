description: >-
  Swell turns over a shoal and breaks on an island, while boats and barrels ride it. On the
  island, a spring runs down to the beach.
seed: 3
nodes:
  - name: seabed
    shape:
      height_field:
        size: 80
        resolution: 161
        formula: >-
          -7 + 7.2 * exp(-((x - 18) / 24)^2 - ((z + 8) / 19)^2)
          + 3.2 * exp(-((x - 20) / 7)^2 - ((z + 10) / 6)^2) * (1 + 0.2 * sin(0.9 * x) * sin(1.1 * z))
    material: {color: "#d8c596", roughness: 1}
    collider: {}
  - name: sea
    shape: {grid: {size: 80, resolution: 257}}
    water:
      ocean:
        wind_speed: 5
        direction_degrees: 20
        swells: [{wavelength: 17, height: 0.8, direction_degrees: 10}]

  - name: stream
    position: [19, 0, -8]
    shape: {grid: {size: 18, resolution: 91}}
    water: {shallow: {open: true}}
  - name: spring
    position: [19.3, 3, -8.6]
    shape: {sphere: {radius: 0.4}}
    water_source: {flow: 0.3}
  - name: tide line
    position: [0, 0.1, 0]
    shape: {plane: {}}
    sink: {affects: [stream]}

  - name: boat
    position: [-4, 0.2, 14]
    rotation: {euler_degrees: [0, 35, 0]}
    material: {color: "#e2503a"}
    rigid: {density: 300}
    shape:
      hull:
        points: [[-2.5, 0.5, -1], [-2.5, 0.5, 1], [1.2, 0.5, -1.1], [1.2, 0.5, 1.1], [3, 0.7, 0],
                 [-2.3, -0.4, -0.75], [-2.3, -0.4, 0.75], [1, -0.4, -0.75], [1, -0.4, 0.75], [2.2, -0.3, 0]]
  - name: mast
    parent: boat
    position: [0.4, 2.3, 0]
    shape: {cylinder: {radius: 0.07, length: 3.6}}
    material: {color: "#f4f1ea"}
  - name: barrels
    position: [2, 0.3, 12]
    rotation: {euler_degrees: [0, 20, 0]}
    shape: {cylinder: {radius: 0.45, length: 1.1}}
    material: {color: "#f2c230"}
    rigid: {density: 450}
    copies: {count: [3, 1, 3], spacing: 3, jitter: [0.8, 0, 0.8]}

  - name: view
    position: [-14, 15, 36]
    camera: {center: [7, -1, 1], field_of_view_degrees: 36}
