description: >-
  One take, on its own skeleton and on three others: a person, a stout mannequin, and a long-legged
  stick figure with other names and another rest pose. No foot slides.
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#d5d9de"}}
  - {name: take, position: [-1.8, 0, -3], model: {file: assets/stroll.bvh}, play: {repeat: loop}}
  - name: child
    position: [-0.6, 0, -2]
    model: {file: assets/person.glb, meters_per_unit: 0.6}
    play: &stroll {file: assets/stroll.bvh, retarget: {}, repeat: loop}
  - name: stout
    position: [0.6, 0, -3]
    model: {file: assets/bodies/mannequin.glb, body_shape: {bodies: [assets/bodies/stout.obj], components: [1.3]}}
    play: *stroll
  - name: stilts
    position: [1.8, 0, -4]
    material: {color: "#9b5de5"}
    skeleton:
      joints:
        - {name: pelvis, offset: [0, 1.4, 0]}
        - {name: spine_01, parent: pelvis, offset: [0, 0.3, 0]}
        - {name: head, parent: spine_01, offset: [0, 0.25, 0]}
        - {name: thigh_l, parent: pelvis, offset: [0.12, 0, 0]}
        - {name: calf_l, parent: thigh_l, offset: [0, -0.55, 0]}
        - {name: foot_l, parent: calf_l, offset: [0, -0.78, 0]}
        - {name: ball_l, parent: foot_l, offset: [0, -0.07, 0.2]}
        - {name: thigh_r, parent: pelvis, offset: [-0.12, 0, 0]}
        - {name: calf_r, parent: thigh_r, offset: [0, -0.55, 0]}
        - {name: foot_r, parent: calf_r, offset: [0, -0.78, 0]}
        - {name: ball_r, parent: foot_r, offset: [0, -0.07, 0.2]}
        - {name: upperarm_l, parent: spine_01, offset: [0.22, 0.08, 0]}
        - {name: lowerarm_l, parent: upperarm_l, offset: [0.28, -0.28, 0]}
        - {name: hand_l, parent: lowerarm_l, offset: [0.28, -0.28, 0]}
        - {name: upperarm_r, parent: spine_01, offset: [-0.22, 0.08, 0]}
        - {name: lowerarm_r, parent: upperarm_r, offset: [-0.28, -0.28, 0]}
        - {name: hand_r, parent: lowerarm_r, offset: [-0.28, -0.28, 0]}
    play: *stroll
  - {name: view, position: [-4.6, 2, 4.2], camera: {center: [0, 0.9, -0.3]}}
