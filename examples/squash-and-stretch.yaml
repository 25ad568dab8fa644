description: A stiff ball and a soft one on the same bounce, and a crate that crouches to jump.
nodes:
  - name: ground
    shape: {plane: {}}

  - name: stiff
    position: [-1.4, 0, 0]
    shape: {sphere: {radius: 0.3}}
    material: {color: "#8e99a8", metallic: 0.6, roughness: 0.35}
    tracks: &bounce
      - {property: position.y, formula: "0.3 + 8 * fract(t / 1.2) * (1 - fract(t / 1.2))"}
  # The pivot is where the ball meets the floor.
  - name: soft
    shape: {sphere: {radius: 0.3}}
    material: {color: "#e5533d"}
    squash_and_stretch: {stretch: 0.09, squash: 0.1, recovery: 0.2, pivot: [0, -0.3, 0]}
    tracks: *bounce

  # A track on `factor` gives the anticipation, which no velocity could foretell.
  - name: crate
    position: [1.4, 0.3, 0]
    shape: {box: {size: 0.6}}
    material: {color: "#f2b134"}
    squash_and_stretch: {squash: 0.12, recovery: 0.3, pivot: [0, -0.3, 0]}
    tracks:
      - property: position.y
        interpolation: cubic
        repeat: loop
        keys:
          - {time: 0, value: 0.3}
          - {time: 0.7, value: 0.3, in_tangent: 0, out_tangent: 5.5}
          - {time: 1.7, value: 0.3, in_tangent: -5.5, out_tangent: 0}
          - {time: 2.4, value: 0.3}
      - property: squash_and_stretch.factor
        interpolation: cubic
        repeat: loop
        keys:
          - {time: 0, value: 1}
          - {time: 0.55, value: 0.55}
          - {time: 0.75, value: 1.5}
          - {time: 1.1, value: 1}
          - {time: 2.4, value: 1}
