description: Two streams of people meet in a passage, and sort themselves into lanes.
seed: 1
nodes:
  - {name: floor, shape: {plane: {}}, material: {color: "#8a8c90"}, collider: {}}
  - name: walls
    position: [0, 0.4, -3.6]
    shape: {box: {size: [44, 0.8, 0.2]}}
    copies: {count: [1, 1, 2], spacing: 7.2}
    collider: {}
  - {name: east, position: [21, 0, 0], shape: &end {box: {size: [1, 2, 7]}}, visible: false}
  - {name: west, position: [-21, 0, 0], shape: *end, visible: false}

  - name: eastward
    position: [-13, 0, 0]
    shape: &start {box: {size: [12, 0, 6.5]}}
    material: {color: "#e0603f"}
    # Try `steering: reciprocal`, `social_force` and `flow_field` too.
    crowd: {count: 50, source: {rate: 3.5}, goals: [east], on_arrival: leave}
  - name: westward
    position: [13, 0, 0]
    shape: *start
    material: {color: "#3f8ae0"}
    crowd: {count: 50, source: {rate: 3.5}, goals: [west], on_arrival: leave}

  - name: view
    position: [0, 22, 13]
    camera: {center: [0, 0, 0], field_of_view_degrees: 34}
