description: A face of blend shapes, and one with a muscle and springy skin.
nodes:
  - {name: friend, position: [0.3, 1.6, 1]}
  - {name: person, model: {file: assets/person.glb}, face: {look_at: friend, emotions: {happiness: 0.5}, shape: {faceWidth: 0.5}}}
  - name: doll
    model: {file: assets/humanoid.glb}
    face:
      skin: {}
      muscles: [{name: cheek, origin: [0.06, 1.66, 0.09], insertion: [0.02, 1.6, 0.1], width: 0.1, contraction: 0.5}]
