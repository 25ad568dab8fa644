kinema_library(fluid
  SOURCES
    region.cc
    walls/pushed_body.cc
    walls/sheet.cc
    walls/surroundings.cc
    walls/wall_search.cc
    liquid/births.cc
    liquid/cell_sort.cc
    liquid/liquid.cc
    liquid/liquid_system.cc
    liquid/surfacing.cc
    liquid/pool.cc
    liquid/touches.cc
    sph/narrow_gaps.cc
    sph/neighbor_kernels.cc
    sph/neighbors.cc
    sph/pressure.cc
    sph/sph_solver.cc
    sph/tension.cc
    sph/viscosity.cc
    hybrid/bearings.cc
    hybrid/hybrid_solver.cc
    hybrid/momentum_ledger.cc
    hybrid/projection.cc
    hybrid/transfer.cc
    grid/advection.cc
    grid/diffusion.cc
    grid/multigrid.cc
    grid/obstacles.cc
    grid/poisson.cc
    grid/stencil_kernels.cc
    gas/feeding.cc
    gas/gas.cc
    gas/gas_solver.cc
    gas/gas_system.cc
    gas/reactions.cc
    gas/sides.cc
    gas/stirring.cc
    water/floating.cc
    water/hull.cc
    water/layer.cc
    water/layer_solver.cc
    water/ocean.cc
    water/shoaling.cc
    water/water.cc
    water/water_system.cc
    water/wave_sums.cc
    water/waves.cc
    cloud/cloud.cc
    cloud/densities.cc
  PUBLIC kinema::world)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # At -O2, GCC leaves loops over rows of cells scalar. Vectors change no bits.
  target_compile_options(kinema_fluid PRIVATE -fvect-cost-model=dynamic)
endif()
