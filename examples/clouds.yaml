description: >-
  Three kinds of cloud: kernels that drift on the left, textured ellipsoids in the middle, and
  on the right one that condenses over warm, damp ground.
# Each step is four seconds of weather.
rate: 0.25
seed: 5
nodes:
  - name: land
    shape: {plane: {}}
    material: {color: "#6f8f58"}
  - name: kernels
    position: [-3000, 1500, 0]
    shape: {box: {size: [3000, 1900, 2600]}}
    cloud: {drift: [0.5, 0, 0], frequency: 0.002}
  - name: ellipsoids
    position: [0, 1500, 0]
    shape: {box: {size: [3000, 1900, 2600]}}
    cloud: {style: ellipsoids, drift: [0.3, 0, 0], frequency: 0.002}

  - name: air
    position: [2900, 1500, 0]
    shape: {box: {size: [2400, 3000, 2000]}}
    gas:
      spacing: 45
      sides: {bottom: {}, top: {}}
      viscosity: 10
      moisture: {temperature: 15, humidity: 0.7, lapse_rate: 0.0047}
  - name: field
    position: [2900, 0, 0]
    shape: {cylinder: {radius: 420, length: 220}}
    gas_source: {heat: 4, vapor: 2.5, noise: 0.7}

  - name: view
    position: [0, 1100, 11500]
    camera: {center: [0, 1500, 0], field_of_view_degrees: 30, near: 10, far: 100000}
