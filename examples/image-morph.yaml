description: A boy becomes a cat by a plain dissolve, by a spline grid and by feature lines.
nodes:
  - name: dissolve
    position: [-1.1, 0, 0]
    image: {file: assets/boy.png, morph: {to: assets/cat.png}}
    tracks: &there_and_back [{property: image.morph.amount, formula: "clamp(0.5 - 0.6 * cos(1.3 * t), 0, 1)"}]
  - name: grid
    tracks: *there_and_back
    image:
      file: assets/boy.png
      morph:
        to: assets/cat.png
        columns: 4
        # The brow, the eyes, the mouth and the chin.
        grid:
          [{from: [0.27, 0.2], to: [0.16, 0.12]}, {from: [0.4, 0.12], to: [0.38, 0.27]}, {from: [0.6, 0.12], to: [0.62, 0.27]}, {from: [0.73, 0.2], to: [0.84, 0.12]},
           {from: [0.22, 0.47], to: [0.12, 0.52]}, {from: [0.39, 0.47], to: [0.33, 0.52]}, {from: [0.61, 0.47], to: [0.67, 0.52]}, {from: [0.78, 0.47], to: [0.88, 0.52]},
           {from: [0.27, 0.72], to: [0.21, 0.75]}, {from: [0.4, 0.72], to: [0.42, 0.75]}, {from: [0.6, 0.72], to: [0.58, 0.75]}, {from: [0.73, 0.72], to: [0.79, 0.75]},
           {from: [0.3, 0.88], to: [0.25, 0.85]}, {from: [0.44, 0.88], to: [0.42, 0.85]}, {from: [0.56, 0.88], to: [0.58, 0.85]}, {from: [0.7, 0.88], to: [0.75, 0.85]}]
  - name: lines
    position: [1.1, 0, 0]
    tracks: *there_and_back
    image:
      file: assets/boy.png
      morph:
        to: assets/cat.png
        lines:
          - {start: {from: [0.335, 0.47], to: [0.25, 0.52]}, end: {from: [0.445, 0.47], to: [0.41, 0.52]}}
          - {start: {from: [0.555, 0.47], to: [0.59, 0.52]}, end: {from: [0.665, 0.47], to: [0.75, 0.52]}}
          - {start: {from: [0.46, 0.61], to: [0.455, 0.65]}, end: {from: [0.54, 0.61], to: [0.545, 0.65]}}
          - {start: {from: [0.4, 0.73], to: [0.42, 0.75]}, end: {from: [0.6, 0.73], to: [0.58, 0.75]}}
          - {start: {from: [0.42, 0.88], to: [0.4, 0.84]}, end: {from: [0.58, 0.88], to: [0.6, 0.84]}}
          - {start: {from: [0.4, 0.12], to: [0.4, 0.28]}, end: {from: [0.6, 0.12], to: [0.6, 0.28]}}
          - {start: {from: [0.24, 0.26], to: [0.16, 0.1]}, end: {from: [0.24, 0.62], to: [0.13, 0.62]}}
          - {start: {from: [0.76, 0.26], to: [0.84, 0.1]}, end: {from: [0.76, 0.62], to: [0.87, 0.62]}}
  - {name: view, position: [0, 0, 2.5], camera: {center: [0, 0, 0]}}
