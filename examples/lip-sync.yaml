description: Two people talk, from their words alone. Lips, brows, nods and hands follow the text and the mood.
nodes:
  - {name: ground, shape: {plane: {}}, material: {color: "#d5d9de"}}
  - name: asker
    position: [-0.36, 0, 0]
    rotation: {euler_degrees: [0, 28, 0]}
    model: &person {file: assets/person.glb}
    play: &idle {clip: idle, repeat: loop}
    face: {look_at: between, head_share: 0.3}
    speech: {at: 0.6, mood: happiness, text: "Good morning! Would you move my boat, before the storm blows up?"}
  - name: answerer
    position: [0.36, 0, 0]
    rotation: {euler_degrees: [0, -28, 0]}
    model: *person
    play: *idle
    face: {look_at: between, head_share: 0.3, shape: {faceWidth: 0.5, jawWidth: 0.6, noseLength: 0.5}}
    speech: {at: 5.5, mood: sadness, text: "I am afraid it sank on Monday. We found only the rope."}
  - {name: between, position: [0, 1.62, 0.5]}
  - {name: view, position: [0, 1.55, 2.2], camera: {center: [0, 1.4, 0], field_of_view_degrees: 22}}
