! A vertical slice on Arakawa's C grid, periodic in x, between the ground and a rigid lid.
! Horizontal momentum lies on the left face of its cell, and vertical momentum on the lower one.
module grid
  use constants
  implicit none

  ! The prognostic fields. All but the first are multiplied by the density of dry air.
  integer, parameter :: air = 1, x_momentum = 2, z_momentum = 3, heat = 4
  integer, parameter :: vapour = 5, cloud = 6, rain = 7, fields = 7

  integer, parameter :: halo = 3
  real(dp), parameter :: height = 12000.0_dp

  integer :: nx, nz
  real(dp) :: dx, dz, dt

  ! The undisturbed atmosphere, which is in hydrostatic balance.
  real(dp), allocatable, dimension(:) :: rho_base, theta_base, p_base, vapour_base, wind_base

contains

  subroutine set_up_grid(columns, levels)
    integer, intent(in) :: columns, levels
    real(dp), parameter :: fastest_wave = 370.0_dp

    nx = columns
    nz = levels
    dz = height / nz
    dx = dz
    dt = 0.5_dp * dz / fastest_wave
    allocate (rho_base(nz), theta_base(nz), p_base(nz), vapour_base(nz), wind_base(nz))
  end subroutine set_up_grid

  ! Beyond the ground and the lid, a field keeps its last value. Vertical momentum is zero there.
  subroutine fill_halos(state)
    real(dp), intent(inout) :: state(1 - halo:nx + halo, 1 - halo:nz + halo, fields)
    integer :: k

    state(1 - halo:0, 1:nz, :) = state(nx - halo + 1:nx, 1:nz, :)
    state(nx + 1:nx + halo, 1:nz, :) = state(1:halo, 1:nz, :)
    state(:, 1, z_momentum) = 0.0_dp
    do k = 1, halo
      state(:, 1 - k, :) = state(:, 1, :)
      state(:, nz + k, :) = state(:, nz, :)
      state(:, nz + k, z_momentum) = 0.0_dp
    end do
  end subroutine fill_halos

end module grid
