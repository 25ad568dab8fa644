description: The harbour, with a freak wave of 20,000 particles that breaks over the pier.
seed: 4
nodes:
  - name: sea
    position: [0, 0, 14]
    shape: {grid: {size: [90, 56], resolution: [181, 113]}}
    water:
      bed: [seabed]
      ocean:
        wind_speed: 3.6
        direction_degrees: 20
        swells: [{wavelength: 13, height: 0.3, direction_degrees: 40}]
  - name: seabed
    position: [0, -5, 0]
    shape: {plane: {}}
    material: {color: "#1f6f9a"}
    collider: {}
  - name: wind
    field: {wind: {velocity: [6, 0, -2.5]}}
  - name: gusts
    field: {turbulence: {strength: 3, size: 2, frequency: 1}, affects: [sail]}

  - name: quay
    position: [0, -1.9, -19]
    shape: {box: {size: [90, 6.2, 26]}}
    material: &stone {color: "#c9bba4", roughness: 1}
    collider: {}
  - name: pier
    position: [13, -1.9, 1]
    shape: {box: {size: [5, 6.2, 14]}}
    material: *stone
    collider: {}
  - name: bollards
    position: [-22, 1.45, -6.4]
    shape: {cylinder: {radius: 0.18, length: 0.5}}
    material: {color: "#30343a"}
    copies: {count: [8, 1, 1], spacing: 4}
  - name: lighthouse
    position: [13, 4.2, 6]
    shape: {cylinder: {radius: 1.1, length: 6}}
    material: {color: "#f6f3ec"}
    collider: {}
  - {name: band, parent: lighthouse, shape: {cylinder: {radius: 1.12, length: 1.5}}, material: &red {color: "#d8452f"}}
  - {name: gallery, parent: lighthouse, position: [0, 3.1, 0], shape: {cylinder: {radius: 1.45, length: 0.2}}, material: *red}
  - name: lantern
    parent: lighthouse
    position: [0, 3.7, 0]
    shape: {cylinder: {radius: 0.6, length: 1}}
    material: {color: "#ffe9a8", emissive: "#ffd25e"}
  - name: cap
    parent: lighthouse
    position: [0, 4.2, 0]
    shape: {hull: {points: [[-0.9, 0, -0.9], [0.9, 0, -0.9], [0.9, 0, 0.9], [-0.9, 0, 0.9], [0, 0.9, 0]]}}
    material: *red

  - &houses
    name: yellow houses
    position: [-36, 4.7, -19]
    shape: {box: {size: [5, 7, 7]}}
    material: {color: "#f0c35a"}
    copies: {count: [4, 1, 1], spacing: 20}
    collider: {}
  - {<<: *houses, name: red houses, position: [-31, 3.7, -19.6], material: {color: "#c9563e"}}
  - {<<: *houses, name: white houses, position: [-26, 4.7, -19.2], material: {color: "#f1ece0"}}
  - {<<: *houses, name: blue houses, position: [-21, 3.7, -19.6], material: {color: "#5f93b8"}}
  - &roofs
    name: high roofs
    position: [-36, 8.2, -19]
    shape: {hull: {points: [[-2.7, 0, -3.9], [2.7, 0, -3.9], [-2.7, 0, 3.9], [2.7, 0, 3.9], [0, 2.4, -3.9], [0, 2.4, 3.9]]}}
    material: {color: "#8f4a35"}
    copies: {count: [8, 1, 1], spacing: 10}
  - {<<: *roofs, name: low roofs, position: [-31, 7.2, -19.6], material: {color: "#565a63"}}
  - name: windows
    position: [-37.25, 3.2, -15.85]
    shape: {box: {size: [0.9, 1.3, 0.8]}}
    material: {color: "#2d3f52", roughness: 0.2}
    copies: {count: [32, 2, 1], spacing: [2.5, 2.6, 1]}

  - name: boat
    position: [-7, 0.15, 6.5]
    material: *red
    rigid: {density: 330, velocity: [1, 0, 0]}
    shape: &hull
      hull:
        points: [[-3, 0.5, -1.3], [-3, 0.5, 1.3], [1.4, 0.5, -1.4], [1.4, 0.5, 1.4], [3.8, 0.5, 0],
                 [-2.8, -0.5, -1], [-2.8, -0.5, 1], [1.2, -0.5, -1], [1.2, -0.5, 1], [2.8, -0.4, 0]]
  - name: deck
    parent: boat
    position: [0, 0.47, 0]
    scale: [0.92, 0.12, 0.86]
    shape: *hull
    material: &wood {color: "#c8995c"}
  - {name: mast, parent: boat, position: [0, 3.4, 0], shape: {cylinder: {radius: 0.08, length: 6}}, material: *wood}
  - name: yards
    parent: boat
    position: [0.12, 1.7, 0]
    rotation: {euler_degrees: [0, 50, 0]}
    material: *wood
    shape:
      compound:
        parts:
          - {shape: &spar {cylinder: {radius: 0.05, length: 4.4}}, rotation: {euler_degrees: [90, 0, 0]}}
          - {shape: *spar, position: [0, 3.7, 0], rotation: {euler_degrees: [90, 0, 0]}}
  # Its head and the corners of its foot are pinned to the boat, which it pulls along.
  - name: sail
    parent: yards
    position: [0.1, 1.85, 0]
    rotation: {euler_degrees: [0, 0, 90]}
    shape: {grid: {size: [3.7, 4], resolution: 32}}
    material: {color: "#fbf4e2"}
    cloth:
      area_density: 0.3
      pins:
        - {region: {position: [1.85, 0, 0], shape: {box: {size: [0.01, 1, 5]}}}, to: boat}
        - {vertices: [0, 992], to: boat}

  - name: barrels
    position: [-14, 0.1, -3.5]
    rotation: {euler_degrees: [0, 4, 0]}
    shape: {cylinder: {radius: 0.3, length: 0.8}}
    material: {color: "#f2b630"}
    rigid: {density: 450}
    copies: {count: [13, 1, 5], spacing: [1.8, 1, 1.5], jitter: [0.5, 0, 0.35]}
  - name: floats
    position: [-2, 0.1, 11]
    shape: {sphere: {radius: 0.25}}
    material: {color: "#ff6a3d"}
    rigid: {density: 250}
    copies: {count: [13, 1, 1], spacing: 1.6, jitter: [0.2, 0, 0.5]}
  - name: crates
    position: [10.95, 1.55, -3]
    shape: {box: {size: 0.7}}
    material: {color: "#b9834a"}
    rigid: {density: 350}
    copies: {count: [3, 5, 8], spacing: [0.82, 0.7, 0.86], jitter: [0.05, 0, 0.06]}
  - name: wrecker
    position: [19, 3.5, 0]
    shape: {sphere: {radius: 0.8}}
    material: {color: "#3a3f47", metallic: 0.6, roughness: 0.4}
    rigid: {density: 1500, velocity: [-9, 3.5, 0]}

  - {name: west end, position: [-24, 1.2, -10], shape: &place {box: {size: [3, 2, 6]}}, visible: false}
  - {name: east end, position: [22, 1.2, -10], shape: *place, visible: false}
  - name: eastward
    position: [-3, 1.3, -10.5]
    shape: &promenade {box: {size: [34, 0, 7]}}
    crowd: &people
      count: 50
      waypoints: [east end, west end]
      on_arrival: repeat
      groups: {size: 2}
      map_spacing: 0.5
      character: {model: {file: assets/humanoid.glb}}
      colors: ["#ffffff", "#b8ccff", "#fff0b8", "#c8f0c8", "#9a9a9a"]
  - {name: westward, position: [-3, 1.3, -10.5], shape: *promenade, crowd: {<<: *people, waypoints: [west end, east end]}}

  - name: wave
    position: [16.8, 2.6, 0]
    shape: {box: {size: [2.4, 3, 4.8]}}
    material: {color: [0.55, 0.8, 0.95, 0.75], roughness: 0.1, refractive_index: 1.33}
    liquid: {spacing: 0.12, velocity: [-8, 6, 0], viscosity: 1}
  # What falls into the sea joins it.
  - {name: sea level, position: [0, -0.5, 0], shape: {plane: {}}, visible: false, sink: {}}

  - name: view
    position: [-10, 6.5, 26]
    camera: {center: [4, 2.3, -1], field_of_view_degrees: 31}
