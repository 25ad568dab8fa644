description: Agents who enter, group, hunt, flee, migrate and plan.
nodes:
  - {name: door, position: [2, 0, 0], shape: {box: {size: 1}}, sound: {}}
  - name: guests
    shape: {box: {size: [2, 0, 2]}}
    crowd: {count: 3, map_spacing: 0.5, goals: [door], source: {max_count: 6}, groups: {}, flees: {threats: [hawks]}}
  - name: hawks
    position: [0, 2, 0]
    shape: {sphere: {radius: 1}}
    flock:
      count: 3
      hunts: {prey: [guests]}
      migration: {waypoints: [door]}
      mind:
        senses: {}
        ocean: {}
        facts: {fed: false}
        beliefs: [{name: food, about: [guests]}]
        actions: [{name: eat, go_to: food, gives: {fed: true}}, {name: hide, flee: food, needs: {fed: true}}]
        rules: [{when: food.seen, achieve: {fed: true}, otherwise: [{act: hide}]}]
