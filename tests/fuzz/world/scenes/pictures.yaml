description: Pictures that morph by lines and by a grid.
nodes:
  - name: lines
    image:
      file: assets/boy.png
      resolution: 8
      morph: {to: assets/cat.png, amount: 0.5, lines: [{start: {from: [0.3, 0.5], to: [0.2, 0.5]}, end: {from: [0.6, 0.5], to: [0.7, 0.5]}}]}
  - name: grid
    image:
      file: assets/boy.png
      resolution: 8
      morph: {to: assets/cat.png, amount: 0.5, columns: 1, grid: [{from: [0.4, 0.5], to: [0.6, 0.5]}]}
