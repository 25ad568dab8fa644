description: Three fast but clumsy sharks hunt a slower, nimbler school.
seed: 4
nodes:
  - {name: seabed, shape: {plane: {}}, material: {color: "#1f4658"}, collider: {}}
  - {name: sea, position: [0, 6, 0], shape: {box: {size: [24, 7, 16]}}, visible: false}

  - name: fish
    position: [0, 6, 0]
    shape: {box: {size: [10, 3, 7]}}
    material: {color: "#cfe6f2"}
    flock:
      count: 900
      radius: 0.1
      speed: 2
      top_speed: 4.5
      acceleration: 16
      turn_degrees_per_second: 400
      bank_degrees: 15
      home: sea
      flees: {threats: [sharks], range: 3.5}

  - name: sharks
    position: [-14, 6, 0]
    rotation: {euler_degrees: [0, 90, 0]}
    shape: {box: {size: [12, 2, 2]}}
    material: {color: "#e2603f"}
    flock:
      count: 3
      radius: 0.45
      speed: 2.5
      top_speed: 5.5
      acceleration: 8
      turn_degrees_per_second: 110
      alignment: 0
      cohesion: 0
      home: sea
      hunts: {prey: [fish], reach: 0.1, rest_seconds: 3}

  - name: view
    position: [0, 26, 18]
    camera: {center: [0, 5, 0], field_of_view_degrees: 42}
