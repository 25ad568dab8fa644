description: A train banks through turns and a loop, seen from the ground and then from on board.
cuts:
  - {time: 15.7, camera: on_board}
nodes:
  - name: ground
    shape: {plane: {}}
    material: {color: "#7fae6b"}

  # A B-spline's curvature is continuous, and so the banking is.
  - name: rail
    material: {color: "#d8402f", roughness: 0.4}
    shape:
      curve:
        interpolation: b_spline
        closed: true
        radius: 0.16
        points: [
          [-13, 1, -8], [-9, 1, -8], [-5, 3, -8], [0, 6.5, -8], [5, 10, -8],
          [9, 12.4, -8], [13, 12.6, -8], [18, 12, -6], [20, 10, -1], [18, 6.5, 3.5],
          [13, 3, 5], [7, 0.8, 5], [1, 0.8, 5], [-3.5, 3.5, 5.2], [-3.6, 7.5, 5.6],
          [-1, 9.4, 6], [1.6, 7.5, 6.4], [1.5, 3.5, 6.8], [-3, 0.8, 7], [-9, 0.8, 7.5],
          [-15, 2, 8.5], [-21, 4, 7], [-24, 5, 2], [-24, 4, -3.5], [-21, 1.4, -8],
          [-17, 1, -8]]
  - {name: post1, material: &steel {color: "#8e99a8"}, shape: {curve: {radius: 0.09, points: [[-13, 0, -8], [-13, 1, -8]]}}}
  - {name: post2, material: *steel, shape: {curve: {radius: 0.09, points: [[-4.83, 0, -8], [-4.83, 3.25, -8]]}}}
  - {name: post3, material: *steel, shape: {curve: {radius: 0.09, points: [[0, 0, -8], [0, 6.5, -8]]}}}
  - {name: post4, material: *steel, shape: {curve: {radius: 0.09, points: [[4.83, 0, -8], [4.83, 9.82, -8]]}}}
  - {name: post5, material: *steel, shape: {curve: {radius: 0.09, points: [[9, 0, -8], [9, 12.03, -8]]}}}
  - {name: post6, material: *steel, shape: {curve: {radius: 0.09, points: [[13.17, 0, -7.67], [13.17, 12.47, -7.67]]}}}
  - {name: post7, material: *steel, shape: {curve: {radius: 0.09, points: [[17.5, 0, -5.5], [17.5, 11.77, -5.5]]}}}
  - {name: post8, material: *steel, shape: {curve: {radius: 0.09, points: [[19.33, 0, -1.08], [19.33, 9.75, -1.08]]}}}
  - {name: post9, material: *steel, shape: {curve: {radius: 0.09, points: [[17.5, 0, 3], [17.5, 6.5, 3]]}}}
  - {name: post10, material: *steel, shape: {curve: {radius: 0.09, points: [[12.83, 0, 4.75], [12.83, 3.22, 4.75]]}}}
  - {name: post11, material: *steel, shape: {curve: {radius: 0.09, points: [[-15, 0, 8.08], [-15, 2.13, 8.08]]}}}
  - {name: post12, material: *steel, shape: {curve: {radius: 0.09, points: [[-20.5, 0, 6.42], [-20.5, 3.83, 6.42]]}}}
  - {name: post13, material: *steel, shape: {curve: {radius: 0.09, points: [[-23.5, 0, 1.92], [-23.5, 4.67, 1.92]]}}}
  - {name: post14, material: *steel, shape: {curve: {radius: 0.09, points: [[-23.5, 0, -3.33], [-23.5, 3.73, -3.33]]}}}

  - &car
    name: car1
    position: [0, 0.45, 0]
    shape: {box: {size: [1.1, 0.55, 1.35]}}
    material: {color: "#f2b134", roughness: 0.4}
    follow: &ride
      curve: rail
      orient: banking
      offset: 3.2
      repeat: loop
      duration: 15.7
      # The chain lift, then the speed that each drop in height gives, then the brakes.
      pace:
        velocity: [
          [0, 4.5], [0.416, 4.5], [0.479, 5.7], [0.528, 8.4], [0.565, 11.6], [0.595, 14],
          [0.621, 15.3], [0.645, 15.2], [0.667, 13.5], [0.686, 10.7], [0.705, 9], [0.724, 10.6],
          [0.743, 13.4], [0.764, 15], [0.789, 15.2], [0.815, 14.4], [0.844, 13.1], [0.872, 12.4],
          [0.899, 12.4], [0.929, 10], [0.958, 7.8], [1, 4.5]]
  - {<<: *car, name: car2, follow: {<<: *ride, offset: 1.6}}
  - {<<: *car, name: car3, follow: {<<: *ride, offset: 0}}
  - {<<: *car, name: car4, follow: {<<: *ride, offset: -1.6}}
  - {<<: *car, name: car5, follow: {<<: *ride, offset: -3.2}}

  - &rider
    name: rider1
    parent: car1
    position: [-0.26, 0.45, 0]
    shape: {capsule: {radius: 0.2, length: 0.3}}
    material: {color: "#3d6fe5"}
    copies: {count: [2, 1, 1], spacing: 0.52}
  - {<<: *rider, name: rider2, parent: car2}
  - {<<: *rider, name: rider3, parent: car3}
  - {<<: *rider, name: rider4, parent: car4}
  - {<<: *rider, name: rider5, parent: car5}

  - name: from_the_ground
    position: [4, 13, 38]
    camera: {center: [-2, 4, 0], field_of_view_degrees: 44}
  - name: on_board
    parent: car4
    position: [0, 1.5, -0.6]
    rotation: {euler_degrees: [6, 0, 0]}
    camera: {field_of_view_degrees: 75}
