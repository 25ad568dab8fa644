description: >-
  The six basic emotions come and go on faces of six shapes. The seventh uses no blend shapes: a
  sheet, a sphincter and two linear muscles pull its springy skin.
nodes:
  - &face
    name: happiness
    position: [-0.75, 0.3, -0.1]
    model: {file: assets/person.glb}
    play: {clip: idle, speed: 0}
    face: {look_at: view, head_share: 0.8, shape: {faceWidth: 0.6}}
    tracks: [{property: face.emotions.happiness, formula: &wave "clamp(0.6 - 0.8 * cos(1.5 * t), 0, 1)"}]
  - <<: *face
    name: sadness
    position: [-0.25, 0.3, -0.1]
    face: {look_at: view, head_share: 0.8, shape: {faceWidth: -0.5, chinLength: 0.6}}
    tracks: [{property: face.emotions.sadness, formula: *wave}]
  - <<: *face
    name: surprise
    position: [0.25, 0.3, -0.1]
    face: {look_at: view, head_share: 0.8}
    tracks: [{property: face.emotions.surprise, formula: *wave}]
  - <<: *face
    name: fear
    position: [0.75, 0.3, -0.1]
    face: {look_at: view, head_share: 0.8, shape: {noseLength: 0.8}}
    tracks: [{property: face.emotions.fear, formula: *wave}]
  - <<: *face
    name: anger
    position: [-0.5, 0, 0.2]
    face: {look_at: view, head_share: 0.8, shape: {jawWidth: 0.9}}
    tracks: [{property: face.emotions.anger, formula: *wave}]
  - <<: *face
    name: disgust
    position: [0.5, 0, 0.2]
    face: {look_at: view, head_share: 0.8, shape: {chinLength: 1}}
    tracks: [{property: face.emotions.disgust, formula: *wave}]
  - <<: *face
    name: muscles
    position: [0, 0, 0.2]
    face:
      skin: {damping_ratio: 0.35, spread: 0.002}
      muscles:
        - {name: zygomatic left, origin: [0.045, 1.596, 0.09], insertion: [0.025, 1.564, 0.097], width: 0.035}
        - {name: zygomatic right, origin: [-0.045, 1.596, 0.09], insertion: [-0.025, 1.564, 0.097], width: 0.035}
        - {name: frontalis, kind: sheet, origin: [0, 1.682, 0.09], insertion: [0, 1.656, 0.095], width: 0.08}
        - {name: orbicularis, kind: sphincter, origin: [0, 1.564, 0.102], insertion: [0.028, 1.564, 0.102], width: 0.018}
    tracks:
      - {property: "face.muscles[0].contraction", formula: &smile "sin(1.5 * t - 1.5) > 0"}
      - {property: "face.muscles[1].contraction", formula: *smile}
      - {property: "face.muscles[2].contraction", formula: *smile}
      - {property: "face.muscles[3].contraction", formula: "sin(1.5 * t - 1.5) < -0.5"}
  - {name: view, position: [0, 1.78, 4], camera: {center: [0, 1.72, 0], field_of_view_degrees: 15}}
