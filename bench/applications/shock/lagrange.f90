! The Lagrangian phase, in which the mesh moves with the gas. The work done on the cells is
! exactly the kinetic energy that the nodes lose.
module lagrange
  use mesh
  use walls
  implicit none
  private
  public :: lagrangian_step

  real(dp), parameter :: courant = 0.5_dp
  real(dp), parameter :: linear_viscosity = 0.2_dp, quadratic_viscosity = 1.5_dp

contains

  subroutine lagrangian_step(s, dt)
    type(state), intent(inout) :: s
    real(dp), intent(out) :: dt

    call equation_of_state(s%nx, s%ny, s%density, s%energy, s%pressure, s%sound)
    call shock_viscosity(s%nx, s%ny, s%dx, s%dy, s%density, s%sound, s%u, s%v, s%viscosity)
    call stable_step(s%nx, s%ny, s%dx, s%dy, s%density, s%sound, s%viscosity, s%u, s%v, dt)
    call predict_pressure(s%nx, s%ny, s%dx, s%dy, dt, s%density, s%energy, s%viscosity, &
                          s%u, s%v, s%pressure)
    call reflect(s%nx, s%ny, centred, centred, s%density)
    call reflect(s%nx, s%ny, centred, centred, s%pressure)
    call reflect(s%nx, s%ny, centred, centred, s%viscosity)

    s%u_old = s%u
    s%v_old = s%v
    call push_nodes(s%nx, s%ny, s%dx, s%dy, dt, s%density, s%pressure, s%viscosity, s%u, s%v)
    call reflect(s%nx, s%ny, normal, lined, s%u)
    call reflect(s%nx, s%ny, lined, normal, s%v)

    call sweep_faces(s%nx, s%ny, s%dx, s%dy, dt, s%u_old, s%v_old, s%u, s%v, s%swept_x, s%swept_y)
    call compress_cells(s%nx, s%ny, s%dx * s%dy, s%swept_x, s%swept_y, s%pressure, s%viscosity, &
                        s%volume, s%density, s%energy)
  end subroutine lagrangian_step

  subroutine equation_of_state(nx, ny, density, energy, pressure, sound)
    integer, intent(in) :: nx, ny
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(in) :: density, energy
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(inout) :: pressure, sound
    integer :: i, j

    do j = 1, ny
      do i = 1, nx
        pressure(i, j) = (adiabatic_index - 1.0_dp) * density(i, j) * energy(i, j)
        sound(i, j) = sqrt(adiabatic_index * pressure(i, j) / density(i, j))
      end do
    end do
  end subroutine equation_of_state

  ! Von Neumann and Richtmyer's viscosity with a linear term, in cells that are being compressed.
  subroutine shock_viscosity(nx, ny, dx, dy, density, sound, u, v, viscosity)
    integer, intent(in) :: nx, ny
    real(dp), intent(in) :: dx, dy
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(in) :: density, sound, u, v
    real(dp), intent(inout) :: viscosity(-1:nx + 3, -1:ny + 3)
    real(dp) :: dudx, dvdy, jump
    integer :: i, j

    do j = 1, ny
      do i = 1, nx
        dudx = 0.5_dp * (u(i + 1, j) + u(i + 1, j + 1) - u(i, j) - u(i, j + 1)) / dx
        dvdy = 0.5_dp * (v(i, j + 1) + v(i + 1, j + 1) - v(i, j) - v(i + 1, j)) / dy
        if (dudx + dvdy < 0.0_dp) then
          jump = -(dudx + dvdy) * sqrt(dx * dy)
          viscosity(i, j) = density(i, j) * jump &
                            * (linear_viscosity * sound(i, j) + quadratic_viscosity * jump)
        else
          viscosity(i, j) = 0.0_dp
        end if
      end do
    end do
  end subroutine shock_viscosity

  subroutine stable_step(nx, ny, dx, dy, density, sound, viscosity, u, v, dt)
    integer, intent(in) :: nx, ny
    real(dp), intent(in) :: dx, dy
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(in) :: density, sound, viscosity, u, v
    real(dp), intent(out) :: dt
    real(dp) :: signal, speed_x, speed_y, local
    integer :: i, j

    dt = huge(dt)
    do j = 1, ny
      do i = 1, nx
        signal = sqrt(sound(i, j)**2 + 4.0_dp * viscosity(i, j) / density(i, j))
        speed_x = max(abs(u(i, j)), abs(u(i + 1, j)), abs(u(i, j + 1)), abs(u(i + 1, j + 1)))
        speed_y = max(abs(v(i, j)), abs(v(i + 1, j)), abs(v(i, j + 1)), abs(v(i + 1, j + 1)))
        local = courant * min(dx / max(signal, speed_x), dy / max(signal, speed_y))
        if (local < dt) dt = local
      end do
    end do
  end subroutine stable_step

  ! The pressure half a step ahead.
  subroutine predict_pressure(nx, ny, dx, dy, dt, density, energy, viscosity, u, v, pressure)
    integer, intent(in) :: nx, ny
    real(dp), intent(in) :: dx, dy, dt
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(in) :: density, energy, viscosity, u, v
    real(dp), intent(inout) :: pressure(-1:nx + 3, -1:ny + 3)
    real(dp) :: growth, half_energy
    integer :: i, j

    do j = 1, ny
      do i = 1, nx
        growth = 0.25_dp * dt * ((u(i + 1, j) + u(i + 1, j + 1) - u(i, j) - u(i, j + 1)) / dx &
                                 + (v(i, j + 1) + v(i + 1, j + 1) - v(i, j) - v(i + 1, j)) / dy)
        half_energy = energy(i, j) - (pressure(i, j) + viscosity(i, j)) * growth / density(i, j)
        pressure(i, j) = (adiabatic_index - 1.0_dp) * half_energy * density(i, j) &
                         / (1.0_dp + growth)
      end do
    end do
  end subroutine predict_pressure

  subroutine push_nodes(nx, ny, dx, dy, dt, density, pressure, viscosity, u, v)
    integer, intent(in) :: nx, ny
    real(dp), intent(in) :: dx, dy, dt
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(in) :: density, pressure, viscosity
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(inout) :: u, v
    real(dp) :: inertia, ne, nw, se, sw
    integer :: i, j

    do j = 1, ny + 1
      do i = 1, nx + 1
        inertia = 0.25_dp * (density(i - 1, j - 1) + density(i, j - 1) &
                             + density(i - 1, j) + density(i, j))
        ne = pressure(i, j) + viscosity(i, j)
        nw = pressure(i - 1, j) + viscosity(i - 1, j)
        se = pressure(i, j - 1) + viscosity(i, j - 1)
        sw = pressure(i - 1, j - 1) + viscosity(i - 1, j - 1)
        u(i, j) = u(i, j) - 0.5_dp * dt * ((ne - nw) + (se - sw)) / (inertia * dx)
        v(i, j) = v(i, j) - 0.5_dp * dt * ((ne - se) + (nw - sw)) / (inertia * dy)
      end do
    end do
  end subroutine push_nodes

  subroutine sweep_faces(nx, ny, dx, dy, dt, u_old, v_old, u, v, swept_x, swept_y)
    integer, intent(in) :: nx, ny
    real(dp), intent(in) :: dx, dy, dt
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(in) :: u_old, v_old, u, v
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(inout) :: swept_x, swept_y
    integer :: i, j

    do j = 1, ny
      do i = 1, nx + 1
        swept_x(i, j) = 0.25_dp * dt * dy * (u_old(i, j) + u_old(i, j + 1) + u(i, j) + u(i, j + 1))
      end do
    end do
    do j = 1, ny + 1
      do i = 1, nx
        swept_y(i, j) = 0.25_dp * dt * dx * (v_old(i, j) + v_old(i + 1, j) + v(i, j) + v(i + 1, j))
      end do
    end do
  end subroutine sweep_faces

  subroutine compress_cells(nx, ny, fixed_volume, swept_x, swept_y, pressure, viscosity, &
                            volume, density, energy)
    integer, intent(in) :: nx, ny
    real(dp), intent(in) :: fixed_volume
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(in) :: swept_x, swept_y, pressure, viscosity
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(inout) :: volume, density, energy
    real(dp) :: change, mass
    integer :: i, j

    do j = 1, ny
      do i = 1, nx
        change = swept_x(i + 1, j) - swept_x(i, j) + swept_y(i, j + 1) - swept_y(i, j)
        mass = density(i, j) * fixed_volume
        volume(i, j) = fixed_volume + change
        energy(i, j) = energy(i, j) - (pressure(i, j) + viscosity(i, j)) * change / mass
        density(i, j) = mass / volume(i, j)
      end do
    end do
  end subroutine compress_cells

end module lagrange
