description: A learned body that plays a take of another skeleton.
nodes:
  - name: stout
    model:
      file: assets/bodies/mannequin.glb
      body_shape:
        bodies: [assets/bodies/stout.obj]
        components: [1]
        poses: [{file: assets/bodies/flexed.obj, joints: {LeftLowerArm: {euler_degrees: [0, -100, 0]}}}]
    play: {file: assets/stroll.bvh, end: 0.2, retarget: {}}
