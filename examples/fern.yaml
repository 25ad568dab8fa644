description: Barnsley's fern curls as its maps turn, beside a pyramid of Sierpinski's that twists.
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#e9e4da"}}
  - name: fern
    position: [-0.9, 0, 0]
    scale: 0.25
    ifs:
      count: 120000
      radius: 0.004
      maps:
        - {scale: [0, 0.16, 0], weight: 1, color: "#5a3d1e"}
        - {scale: 0.85, position: [0, 1.6, 0], weight: 80, color: "#3f9a35"}
        - {scale: [0.3, 0.34, 0.3], rotation: {euler_degrees: [0, -15, 49]}, position: [0, 1.6, 0], weight: 9, color: "#1f5f2a"}
        - {scale: [-0.3, 0.37, 0.3], rotation: {euler_degrees: [0, 15, -50]}, position: [0, 0.44, 0], weight: 9, color: "#1f5f2a"}
    tracks:
      - {property: "ifs.maps[1].rotation.euler_degrees", formula: "2 + 2 * sin(1.1 * t), 0, -3.5 * cos(1.5 * t)"}
  - name: pyramid
    position: [1.4, 0, 0]
    ifs:
      count: 60000
      radius: 0.005
      maps:
        - {scale: 0.5, position: [-0.45, 0, 0.26], color: "#e4572e"}
        - {scale: 0.5, position: [0.45, 0, 0.26], color: "#3f88c5"}
        - {scale: 0.5, position: [0, 0, -0.52], color: "#9b5de5"}
        - {scale: 0.5, position: [0, 0.8, 0], color: "#f3a712"}
    tracks: [{property: "ifs.maps[3].rotation.euler_degrees.y", formula: 60 - 60 * cos(t)}]
  - {name: view, position: [0.4, 1.7, 5], camera: {center: [0.1, 1.15, 0]}}
