description: >-
  Eight noisy cameras film the markers of an actor, on the left. The spots in their pictures are
  triangulated, labelled, tracked and fitted, which gives the figure on the right.
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#d5d9de"}}
  - name: actor
    position: [-0.7, 0, 0]
    model: {file: assets/humanoid.glb}
    play: {file: assets/wave.bvh, repeat: loop}
  - name: captured
    position: [0.7, 0, 0]
    model: {file: assets/humanoid.glb}
    play: {repeat: loop}
    capture:
      rehearsal: {file: assets/wave.bvh, noise: 0.3, hidden: 0.1}
      cutoff: 8
      marker_radius: 0.02
      views:
        - {position: [0, 2.4, 3.2], center: &middle [0, 1, 0]}
        - {position: [2.3, 0.7, 2.3], center: *middle}
        - {position: [3.2, 2.4, 0], center: *middle}
        - {position: [2.3, 0.7, -2.3], center: *middle}
        - {position: [0, 2.4, -3.2], center: *middle}
        - {position: [-2.3, 0.7, -2.3], center: *middle}
        - {position: [-3.2, 2.4, 0], center: *middle}
        - {position: [-2.3, 0.7, 2.3], center: *middle}
      markers:
        - {name: waist front, joint: Hips, position: [0, 1, 0.125]}
        - {name: sternum, joint: Chest, position: [0, 1.34, 0.135]}
        - {name: back, joint: Chest, position: [0.03, 1.3, -0.125]}
        - {name: forehead, joint: Head, position: [0, 1.69, 0.115]}
        - {name: left waist, joint: Hips, position: [0.13, 0.99, -0.09]}
        - {name: left shoulder, joint: LeftShoulder, position: [0.17, 1.46, -0.01]}
        - {name: left temple, joint: Head, position: [0.1, 1.66, -0.02]}
        - {name: left arm, joint: LeftUpperArm, position: [0.32, 1.38, 0.055]}
        - {name: left elbow, joint: LeftUpperArm, position: [0.455, 1.38, -0.065]}
        - {name: left forearm, joint: LeftLowerArm, position: [0.57, 1.43, -0.01]}
        - {name: left wrist, joint: LeftLowerArm, position: [0.69, 1.38, 0.035]}
        - {name: left knuckle, joint: LeftHand, position: [0.81, 1.41, -0.02]}
        - {name: left thigh, joint: LeftUpperLeg, position: [0.12, 0.72, 0.09]}
        - {name: left knee, joint: LeftUpperLeg, position: [0.155, 0.5, 0]}
        - {name: left shin, joint: LeftLowerLeg, position: [0.085, 0.31, 0.07]}
        - {name: left ankle, joint: LeftLowerLeg, position: [0.135, 0.12, 0]}
        - {name: left heel, joint: LeftFoot, position: [0.085, 0.04, -0.08]}
        - {name: left toe, joint: LeftFoot, position: [0.085, 0.07, 0.15]}
        - {name: right waist, joint: Hips, position: [-0.13, 0.99, -0.09]}
        - {name: right shoulder, joint: RightShoulder, position: [-0.17, 1.46, -0.01]}
        - {name: right temple, joint: Head, position: [-0.1, 1.66, -0.02]}
        - {name: right arm, joint: RightUpperArm, position: [-0.32, 1.38, 0.055]}
        - {name: right elbow, joint: RightUpperArm, position: [-0.455, 1.38, -0.065]}
        - {name: right forearm, joint: RightLowerArm, position: [-0.57, 1.43, -0.01]}
        - {name: right wrist, joint: RightLowerArm, position: [-0.69, 1.38, 0.035]}
        - {name: right knuckle, joint: RightHand, position: [-0.81, 1.41, -0.02]}
        - {name: right thigh, joint: RightUpperLeg, position: [-0.12, 0.72, 0.09]}
        - {name: right knee, joint: RightUpperLeg, position: [-0.155, 0.5, 0]}
        - {name: right shin, joint: RightLowerLeg, position: [-0.085, 0.31, 0.07]}
        - {name: right ankle, joint: RightLowerLeg, position: [-0.135, 0.12, 0]}
        - {name: right heel, joint: RightFoot, position: [-0.085, 0.04, -0.08]}
        - {name: right toe, joint: RightFoot, position: [-0.085, 0.07, 0.15]}
  - {name: view, position: [0.3, 1.4, 2.8], camera: {center: [0, 0.98, 0]}}
