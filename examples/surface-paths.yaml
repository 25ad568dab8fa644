description: >-
  Three ways over a surface between the same points: the shortest (green), a cutting plane (blue)
  and along edges (red).
nodes:
  - name: ground
    shape: {plane: {}}

  - name: crate
    position: [-2.8, 0.6, 0.5]
    shape: &crate {box: {size: [2, 1.2, 1.2]}}
    material: &clay {color: "#d9cdb8"}
  - name: crate_shortest
    parent: crate
    material: &green {color: "#2f9e55"}
    shape:
      curve: &over_crate {over: *crate, radius: 0.015, points: [[1, 0.45, -0.5], [-0.85, -0.45, 0.6]]}
  - name: crate_plane
    parent: crate
    material: &blue {color: "#3d7fe5"}
    shape: {curve: {<<: *over_crate, route: cutting_plane}}
  - name: crate_edges
    parent: crate
    material: &red {color: "#e5533d"}
    shape: {curve: {<<: *over_crate, route: edges}}

  # The curves are children of the globe, so what follows them turns with it.
  - name: globe
    position: [0, 0.9, 0]
    shape: &globe {sphere: {radius: 0.9}}
    material: *clay
    tracks:
      - {property: rotation.euler_degrees.y, formula: 25 * sin(t)}
  - name: globe_shortest
    parent: globe
    material: *green
    shape:
      curve: &over_globe
        over: *globe
        radius: 0.015
        closed: true
        points: [[-0.7, -0.1, 0.7], [1, 0, 0.25], [0.1, 1, 0.2]]
  - name: globe_edges
    parent: globe
    material: *red
    shape: {curve: {<<: *over_globe, route: edges}}

  - name: bowl
    position: [2.6, 0, 0]
    shape: &bowl {mesh: {file: assets/bowl.obj}}
    material: *clay
  - name: bowl_shortest
    parent: bowl
    material: *green
    shape:
      curve: &over_bowl {over: *bowl, radius: 0.015, points: [[-0.75, 0.42, -0.25], [0.15, 0.3, 0.85]]}
  - name: bowl_plane
    parent: bowl
    material: *blue
    shape: {curve: {<<: *over_bowl, route: cutting_plane}}
  - name: bowl_edges
    parent: bowl
    material: *red
    shape: {curve: {<<: *over_bowl, route: edges}}

  # All go at one speed, so the green ones arrive first.
  - &beetle
    name: beetle1
    position: [0, 0.05, 0]
    shape: {box: {size: [0.13, 0.08, 0.22]}}
    material: *green
    follow: &crawl {curve: crate_shortest, speed: 0.8, repeat: ping_pong}
  - {<<: *beetle, name: beetle2, material: *blue, follow: {<<: *crawl, curve: crate_plane}}
  - {<<: *beetle, name: beetle3, material: *red, follow: {<<: *crawl, curve: crate_edges}}
  - {<<: *beetle, name: beetle4, follow: {<<: *crawl, curve: globe_shortest, repeat: loop}}
  - {<<: *beetle, name: beetle5, material: *red, follow: {<<: *crawl, curve: globe_edges, repeat: loop}}
  - {<<: *beetle, name: beetle6, follow: {<<: *crawl, curve: bowl_shortest}}
  - {<<: *beetle, name: beetle7, material: *blue, follow: {<<: *crawl, curve: bowl_plane}}
  - {<<: *beetle, name: beetle8, material: *red, follow: {<<: *crawl, curve: bowl_edges}}
