! The compressible equations, stepped by a Runge-Kutta scheme of three stages that resolves sound.
module dynamics
  use constants
  use grid
  use transport
  implicit none
  private
  public :: step_dynamics

  real(dp), parameter :: smagorinsky = 0.18_dp
  real(dp), parameter :: sponge_base = 9000.0_dp, sponge_rate = 0.05_dp

contains

  subroutine step_dynamics(state)
    real(dp), intent(inout) :: state(1 - halo:nx + halo, 1 - halo:nz + halo, fields)
    real(dp) :: start(nx, nz, fields), tendency(nx, nz, fields)
    integer :: stage

    start = state(1:nx, 1:nz, :)
    do stage = 3, 1, -1
      call compute_tendencies(state, tendency)
      state(1:nx, 1:nz, :) = start + dt / stage * tendency
      call fill_halos(state)
    end do
  end subroutine step_dynamics

  subroutine compute_tendencies(state, tendency)
    real(dp), intent(in) :: state(1 - halo:nx + halo, 1 - halo:nz + halo, fields)
    real(dp), intent(out) :: tendency(nx, nz, fields)
    real(dp), dimension(1 - halo:nx + halo, 1 - halo:nz + halo) :: u, w, q
    real(dp) :: mass_x(nx + 1, nz), mass_z(nx, nz + 1), mixing(0:nx + 1, 0:nz + 1)
    integer :: field

    call find_velocities(state, u, w)
    call eddy_mixing(u, w, mixing)

    mass_x = state(1:nx + 1, 1:nz, x_momentum)
    mass_z = state(1:nx, 1:nz + 1, z_momentum)
    tendency(:, :, air) = -(mass_x(2:nx + 1, :) - mass_x(1:nx, :)) / dx &
                          - (mass_z(:, 2:nz + 1) - mass_z(:, 1:nz)) / dz
    do field = heat, rain
      q = state(:, :, field) / state(:, :, air)
      call advect(q, mass_x, mass_z, tendency(:, :, field))
      call diffuse(q, mixing, tendency(:, :, field))
    end do

    mass_x = 0.5_dp * (state(0:nx, 1:nz, x_momentum) + state(1:nx + 1, 1:nz, x_momentum))
    mass_z = 0.5_dp * (state(0:nx - 1, 1:nz + 1, z_momentum) + state(1:nx, 1:nz + 1, z_momentum))
    call advect(u, mass_x, mass_z, tendency(:, :, x_momentum))
    call diffuse(u, mixing, tendency(:, :, x_momentum))

    mass_x = 0.5_dp * (state(1:nx + 1, 0:nz - 1, x_momentum) + state(1:nx + 1, 1:nz, x_momentum))
    mass_z = 0.5_dp * (state(1:nx, 0:nz, z_momentum) + state(1:nx, 1:nz + 1, z_momentum))
    call advect(w, mass_x, mass_z, tendency(:, :, z_momentum))
    call diffuse(w, mixing, tendency(:, :, z_momentum))

    call add_forces(state, tendency(:, :, x_momentum), tendency(:, :, z_momentum))
  end subroutine compute_tendencies

  subroutine find_velocities(state, u, w)
    real(dp), intent(in) :: state(1 - halo:nx + halo, 1 - halo:nz + halo, fields)
    real(dp), dimension(1 - halo:nx + halo, 1 - halo:nz + halo), intent(out) :: u, w

    u(2 - halo:, :) = 2.0_dp * state(2 - halo:, :, x_momentum) &
                      / (state(:nx + halo - 1, :, air) + state(2 - halo:, :, air))
    u(1 - halo, :) = u(nx + 1 - halo, :)
    w(:, 2 - halo:) = 2.0_dp * state(:, 2 - halo:, z_momentum) &
                      / (state(:, :nz + halo - 1, air) + state(:, 2 - halo:, air))
    w(:, 1 - halo) = 0.0_dp
  end subroutine find_velocities

  ! Smagorinsky's closure: mixing grows with the rate of deformation.
  subroutine eddy_mixing(u, w, mixing)
    real(dp), dimension(1 - halo:nx + halo, 1 - halo:nz + halo), intent(in) :: u, w
    real(dp), intent(out) :: mixing(0:nx + 1, 0:nz + 1)
    real(dp) :: dudx, dwdz, shear
    integer :: i, k

    do k = 1, nz
      do i = 0, nx + 1
        dudx = (u(i + 1, k) - u(i, k)) / dx
        dwdz = (w(i, k + 1) - w(i, k)) / dz
        shear = 0.25_dp * ((u(i, k + 1) + u(i + 1, k + 1) - u(i, k - 1) - u(i + 1, k - 1)) / dz &
                           + (w(i + 1, k) + w(i + 1, k + 1) - w(i - 1, k) - w(i - 1, k + 1)) / dx)
        mixing(i, k) = rho_base(k) * smagorinsky**2 * dx * dz &
                       * sqrt(2.0_dp * (dudx**2 + dwdz**2) + shear**2)
      end do
    end do
    mixing(:, 0) = mixing(:, 1)
    mixing(:, nz + 1) = mixing(:, nz)
  end subroutine eddy_mixing

  ! Pressure and weight, as departures from the base state, and a sponge for waves under the lid.
  subroutine add_forces(state, along_x, along_z)
    real(dp), intent(in) :: state(1 - halo:nx + halo, 1 - halo:nz + halo, fields)
    real(dp), intent(inout) :: along_x(nx, nz), along_z(nx, nz)
    real(dp) :: p(0:nx, nz), excess(nx, nz), depth
    integer :: k

    do k = 1, nz
      p(:, k) = pressure_of(state(0:nx, k, heat)) - p_base(k)
      excess(:, k) = state(1:nx, k, air) - rho_base(k) &
                     + state(1:nx, k, cloud) + state(1:nx, k, rain) &
                     - (r_vapour / r_dry - 1.0_dp) &
                     * (state(1:nx, k, vapour) - state(1:nx, k, air) * vapour_base(k))
    end do
    along_x = along_x - (p(1:nx, :) - p(0:nx - 1, :)) / dx
    along_z(:, 2:nz) = along_z(:, 2:nz) - (p(1:nx, 2:nz) - p(1:nx, 1:nz - 1)) / dz &
                       - 0.5_dp * gravity * (excess(:, 2:nz) + excess(:, 1:nz - 1))

    do k = 2, nz
      depth = ((k - 1) * dz - sponge_base) / (height - sponge_base)
      if (depth > 0.0_dp) then
        along_z(:, k) = along_z(:, k) &
                        - sponge_rate * sin(0.5_dp * pi * depth)**2 * state(1:nx, k, z_momentum)
      end if
    end do
  end subroutine add_forces

end module dynamics
