! The staggered mesh and its fields. Density, energy and pressure belong to cells, and velocities
! to nodes. Node (i, j) is the lower left corner of cell (i, j), and faces (i, j) meet there.
module mesh
  implicit none

  integer, parameter :: dp = selected_real_kind(15)
  real(dp), parameter :: adiabatic_index = 1.4_dp

  ! Every array runs from -1 to n + 3, which leaves two layers beyond each wall.
  type :: state
    integer :: nx, ny
    real(dp) :: dx, dy
    real(dp), allocatable, dimension(:, :) :: density, energy, pressure, viscosity, sound
    real(dp), allocatable, dimension(:, :) :: u, v, u_old, v_old
    ! The share of a cell's mass that came from the bubble.
    real(dp), allocatable, dimension(:, :) :: marker
    ! A cell's volume as it moves with the gas, and what its faces sweep in one step.
    real(dp), allocatable, dimension(:, :) :: volume, swept_x, swept_y
    ! Scratch space of the remap.
    real(dp), allocatable, dimension(:, :) :: mass, new_mass, mass_flux, flux
    real(dp), allocatable, dimension(:, :) :: node_mass, new_node_mass, node_flux
  end type state

contains

  ! A tube of length 2 and height 1, with gas at high pressure at its left end and a heavy bubble.
  subroutine set_up(s, rows)
    type(state), intent(out) :: s
    integer, intent(in) :: rows
    real(dp) :: x, y, p
    integer :: i, j

    s%nx = 2 * rows
    s%ny = rows
    s%dx = 2.0_dp / s%nx
    s%dy = 1.0_dp / s%ny
    allocate (s%density(-1:s%nx + 3, -1:s%ny + 3), source=1.0_dp)
    allocate (s%energy, s%pressure, s%viscosity, s%sound, s%u, s%v, s%u_old, s%v_old, s%marker, &
              s%volume, s%swept_x, s%swept_y, s%mass, s%new_mass, s%mass_flux, s%flux, &
              s%node_mass, s%new_node_mass, s%node_flux, source=s%density)
    s%u = 0.0_dp
    s%v = 0.0_dp
    s%marker = 0.0_dp

    do j = 1, s%ny
      y = (j - 0.5_dp) * s%dy
      do i = 1, s%nx
        x = (i - 0.5_dp) * s%dx
        p = 1.0_dp
        if (x < 0.5_dp) then
          s%density(i, j) = 4.0_dp
          p = 10.0_dp
        else if ((x - 0.76_dp)**2 + (y - 0.4_dp)**2 < 0.0501_dp) then
          s%density(i, j) = 3.0_dp
          s%marker(i, j) = 1.0_dp
        end if
        s%energy(i, j) = p / ((adiabatic_index - 1.0_dp) * s%density(i, j))
      end do
    end do
  end subroutine set_up

end module mesh
