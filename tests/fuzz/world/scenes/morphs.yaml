description: Handles, and morphs of a solid and of a curve.
nodes:
  - name: held
    shape: {box: {}, segments: 1}
    deformers: [{handles: {cells: 100, points: [{position: [0, -0.4, 0]}, {position: [0, 0.4, 0], offset: [0.1, 0, 0]}]}}]
  - name: solid
    position: [2, 0, 0]
    shape: {box: {}, segments: 1}
    deformers: [{morph: {method: slices, resolution: 8, amount: 0.5, to: {sphere: {}, segments: 6}}}]
  - name: line
    shape: {curve: {points: [[0, 2, 0], [1, 2, 0]]}}
    deformers: [{morph: {amount: 0.5, to: {curve: {points: [[0, 2, 0], [0, 3, 0]]}}, moving_points: [{from: 0.5, via: [[0.2, 0, 0]]}]}}]
