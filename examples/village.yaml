description: >
  Villagers bake bread in five steps, drink, sleep, remember where they have seen berries, answer the bell, and run
  from a wolf. Each takes the colour of what it is doing.
seed: 5
nodes:
  - {name: green, shape: {plane: {}}, material: {color: "#6f8a55"}, collider: {}}
  - name: houses
    position: [-9, 1.5, -12]
    shape: {box: {size: [4, 3, 4]}}
    material: {color: "#b58a62"}
    copies: {count: [4, 1, 1], spacing: 6}
    collider: {}
  - {name: porch, position: [0, 0, -8.5], shape: {box: {size: [22, 0.05, 2]}}, material: {color: "#6b5a8e"}}
  - {name: well, position: [0, 0.4, 0], shape: {cylinder: {radius: 0.9, length: 0.8}}, material: {color: "#4f8fd0"}, collider: {}}
  - {name: field, position: [-13, 0, 6], shape: {box: {size: [7, 0.1, 8]}}, material: {color: "#d6bd55"}}
  - {name: mill, position: [-4, 2, 9], shape: {cylinder: {radius: 1.5, length: 4}}, material: {color: "#e8e2d4"}, collider: {}}
  - {name: oven, position: [7, 0.7, 3], shape: {box: {size: [2, 1.4, 2]}}, material: {color: "#b5532f"}, collider: {}}
  - {name: hedge, position: [12, 1.1, 1], shape: {box: {size: [0.8, 2.2, 12]}}, material: {color: "#35592f"}, collider: {}}
  - {name: berries, position: [15, 0.4, 2], shape: {sphere: {radius: 0.8}}, material: {color: "#b0305f"}, collider: {}}
  - name: bell
    position: [-11, 1.5, -4]
    shape: {box: {size: [0.8, 3, 0.8]}}
    material: {color: "#c9a13c"}
    collider: {}
    sound: {range: 0}
    tracks: [{property: sound.range, formula: "mod(t, 120) > 90 && mod(t, 120) < 93 ? 40 : 0"}]

  - {name: wood, position: [26, 0, 16]}
  - {name: lane, position: [3, 0, 5]}
  - name: wolf
    position: [45, 0, 30]
    material: {color: "#2c2c30"}
    crowd: {radius: 0.4, height: 1, speed: 1.2, map_spacing: 0.5, waypoints: [lane, wood], on_arrival: repeat}

  - name: villagers
    position: [0, 0, -4]
    shape: {box: {size: [18, 0, 5]}}
    crowd:
      count: 24
      mind:
        ocean: {}
        trait_variation: 0.8
        beliefs:
          - {name: porch, known: true}
          - {name: well, known: true}
          - {name: field, known: true}
          - {name: mill, known: true}
          - {name: oven, known: true}
          - {name: bell, known: true}
          - {name: berries, memory_seconds: 300}
          - {name: wolf, memory_seconds: 5, mood: -0.1}
        urges:
          - {name: hunger, rise: 0.008}
          - {name: thirst, rise: 0.01}
          - {name: fatigue, rise: 0.004, threshold: 0.7}
        facts: {has_grain: false, has_flour: false, has_water: false, has_bread: false, summoned: false}
        actions:
          - {name: reap, go_to: field, seconds: 3, gives: {has_grain: true}, color: "#f0d24a"}
          - {name: grind, go_to: mill, seconds: 2, needs: {has_grain: true}, gives: {has_grain: false, has_flour: true}, color: "#ffffff"}
          - {name: draw, go_to: well, seconds: 2, gives: {has_water: true}, color: "#4f9ff0"}
          - name: bake
            go_to: oven
            seconds: 3
            needs: {has_flour: true, has_water: true}
            gives: {has_flour: false, has_water: false, has_bread: true}
            color: "#f08a3c"
          - {name: eat, seconds: 3, needs: {has_bread: true}, gives: {has_bread: false}, relieves: {hunger: 1}, mood: 0.5, color: "#f08a3c"}
          - {name: pick, go_to: berries, seconds: 4, relieves: {hunger: 0.4}, mood: 0.2, color: "#e0408a"}
          - {name: drink, needs: {has_water: true}, gives: {has_water: false}, relieves: {thirst: 1}, color: "#4f9ff0"}
          - {name: sleep, go_to: porch, seconds: 15, relieves: {fatigue: 1}, color: "#8a6fd6"}
          - {name: heed, seconds: 0, gives: {summoned: true}}
          - {name: gather, go_to: bell, seconds: 5, gives: {summoned: false}, color: "#3fd6c4"}
          - {name: run, flee: wolf, pace: 2.2, color: "#ff2a2a"}
          - {name: watch, seconds: 1, color: "#ff9a9a"}
          - {name: stroll, wander: 9, pace: 0.7, seconds: 2, color: "#a8a8a0"}
        rules:
          - when: wolf.certainty > 0.3
            rules:
              - {when: wolf.distance < 4 + 2 * neuroticism, act: run}
              - {when: wolf.distance < 6 && neuroticism > 0, act: watch}
          - {when: summoned, act: gather}
          - {when: bell.heard && conscientiousness > -0.5, act: heed}
        idle: stroll

  - name: view
    position: [2, 27, 24]
    camera: {center: [1, 0, 0], field_of_view_degrees: 42}
