description: A crowd that is drawn as characters.
nodes:
  - name: extras
    shape: {box: {size: [2, 0, 2]}}
    crowd:
      count: 2
      mind: {pen: {}}
      character: {model: {file: assets/stroll.bvh}, gaits: [{speed: 1}]}
