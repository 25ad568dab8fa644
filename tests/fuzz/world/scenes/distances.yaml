description: An implicit solid of every kind of part.
nodes:
  - name: blob
    implicit:
      spacing: 0.2
      parts:
        - {metaballs: {balls: [{radius: 0.4}]}}
        - {torus: {}}
        - {group: {parts: [{box: {}}, {capsule: {}, operation: subtract}]}}
