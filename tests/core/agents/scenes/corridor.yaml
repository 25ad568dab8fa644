description: >
  RiMEA test 4. The crowd fills 400 m² of a corridor 2 m wide. Between x = -90 and -40, neither its front nor its
  back is felt for 70 s.
nodes:
  - {name: corridor, position: [0, 1.5, 0], shape: {box: {size: [420, 3, 2]}}, collider: {hollow: true}}
  - {name: end, position: [200, 0, 0], shape: {box: {size: 2}}}
  - {name: people, position: [-100, 0, 0], shape: {box: {size: [200, 0, 2]}}, crowd: {count: 400, goals: [end]}}
