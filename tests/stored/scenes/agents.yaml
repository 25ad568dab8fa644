description: A crowd that decides, and a flock.
nodes:
  - {name: ground, shape: {plane: {}}, collider: {}}
  - {name: well, position: [0, 0.4, 3], shape: {cylinder: {radius: 0.5, length: 0.8}}, collider: {}}
  - name: people
    shape: {box: {size: [4, 0, 2]}}
    crowd:
      count: 6
      mind:
        beliefs: [{name: well, known: true}]
        urges: [{name: thirst, rise: 0.2}]
        actions:
          - {name: drink, go_to: well, seconds: 1, relieves: {thirst: 1}}
          - {name: stroll, wander: 3, seconds: 2}
        idle: stroll
  - {name: birds, position: [0, 8, 0], shape: {sphere: {radius: 2}}, flock: {count: 12}}
