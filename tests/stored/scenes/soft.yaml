description: Cloth, a soft body, a rope, hair and a network of springs.
nodes:
  - {name: ground, shape: {plane: {}}, collider: {}}
  - {name: sheet, position: [0, 1, 0], shape: {grid: {size: 1, resolution: 6}}, cloth: {pins: [{vertices: [0, 5]}]}}
  - name: jelly
    position: [2, 0.1, 0]
    shape: {hull: {points: [[0, 0, 0], [0.3, 0, 0], [0, 0.3, 0], [0, 0, 0.3]]}}
    soft_body: {spacing: 0.15}
  - {name: cord, shape: {curve: {points: [[3, 1, 0], [3.4, 1, 0]]}}, rope: {pins: [{vertices: [0]}]}}
  - {name: tuft, position: [4, 1, 0], shape: {sphere: {radius: 0.1}}, hair: {strands: 4, guides: 3, segments: 4, length: 0.1}}
  - name: pair
    position: [5, 1, 0]
    spring_network:
      masses: [{position: [0, 0, 0]}, {position: [0.3, 0.1, 0]}]
