description: A flock migrates round a circuit, parts at the towers in its way, and joins up again.
seed: 2
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#7fa35f"}, collider: {}}
  - name: towers
    position: [0, 9, -7]
    shape: {cylinder: {radius: 3.5, length: 18}}
    material: {color: "#b5a58c"}
    copies: {count: [1, 1, 2], spacing: 14}
    collider: {}
  - {name: north_east, position: [26, 12, -9]}
  - {name: south_east, position: [26, 9, 9]}
  - {name: south_west, position: [-26, 12, 9]}
  - {name: north_west, position: [-26, 9, -9]}

  - name: starlings
    position: [-22, 11, -7]
    rotation: {euler_degrees: [0, 90, 0]}
    shape: {sphere: {radius: 5}}
    material: {color: "#f2f0e8"}
    flock:
      count: 600
      radius: 0.18
      speed: 8
      sight: 4.5
      wander: 0.6
      # Or `field`, or `feelers`.
      avoidance: silhouette
      migration: {waypoints: [north_east, south_east, south_west, north_west]}

  - name: view
    position: [-34, 24, 36]
    camera: {center: [0, 8, 1], field_of_view_degrees: 42}
