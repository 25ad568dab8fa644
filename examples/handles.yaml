description: >-
  Bounded biharmonic weights, found from the shapes alone: a figure follows its points, a tail its
  bones and a picture its corners. Shift-drag the yellow ball.
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#c9d3dc"}}
  - name: figure
    model: {file: assets/humanoid.glb}
    deformers:
      - handles:
          points:
            - {position: [0.1, 0.05, 0]}
            - {position: [-0.1, 0.05, 0]}
            - {position: [0, 0.95, 0], tip: [0, 1.35, 0]}
            - {position: [0, 1.65, 0], parent: 2}
            - {position: [0.8, 1.43, 0], carrier: hand}
            - {position: [-0.8, 1.43, 0]}
    tracks:
      - {property: "deformers[0].handles.points[2].offset", formula: "0.2 * sin(3 * t), -0.1 * sin(3 * t)^2, 0"}
      - {property: "deformers[0].handles.points[3].scale", formula: "1.2 - 0.2 * cos(3 * t)"}
      - {property: "deformers[0].handles.points[5].offset.y", formula: "0.4 * sin(4 * t)"}
  - {name: hand, position: [0.95, 1.75, 0], rotation: {euler_degrees: [0, 0, 35]}, shape: {sphere: {radius: 0.06}}, material: {color: "#ffd23f"}}

  - name: tail
    position: [-2, 0.95, 0]
    shape: {capsule: {radius: 0.15, length: 1.6}, segments: 48}
    material: {color: "#59a96a"}
    deformers:
      - handles:
          points:
            - {position: [0, -0.85, 0], tip: [0, -0.5, 0]}
            - {position: [0, -0.2, 0], tip: [0, 0.1, 0], parent: 0}
            - {position: [0, 0.45, 0], tip: [0, 0.8, 0], parent: 1}
    tracks:
      - {property: "deformers[0].handles.points[1].rotation.euler_degrees.z", formula: 45 * sin(3 * t)}
      - {property: "deformers[0].handles.points[2].rotation.euler_degrees.z", formula: 60 * sin(3 * t - 1)}

  - name: picture
    position: [2.1, 1, 0]
    image: {file: assets/boy.png, width: 1.5}
    deformers:
      - handles:
          points: [{position: [-0.75, -0.75, 0]}, {position: [0.75, -0.75, 0]}, {position: [0.75, 0.75, 0]}, {position: [-0.75, 0.75, 0]}, {position: [0, -0.15, 0]}]
          edges: [0, 1, 1, 2, 2, 3, 3, 0]
    tracks: [{property: "deformers[0].handles.points[4].offset", formula: "0.25 * sin(3 * t), 0.2 * sin(2 * t), 0"}]

  - {name: view, position: [0.3, 1.5, 4.4], camera: {center: [0, 1, 0]}}
