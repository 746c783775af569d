! Upwind transport of second order, for the control volumes of cells and of nodes alike.
module advection
  use mesh, only: dp
  implicit none

contains

  ! The monotonized central slope, which is flat at an extremum.
  pure function limited(upwind, downwind) result(slope)
    real(dp), intent(in) :: upwind, downwind
    real(dp) :: slope

    if (upwind * downwind > 0.0_dp) then
      slope = sign(min(2.0_dp * abs(upwind), 2.0_dp * abs(downwind), &
                       0.5_dp * abs(upwind + downwind)), downwind)
    else
      slope = 0.0_dp
    end if
  end function limited

  ! A node takes a quarter of the mass of each cell around it, and so of the fluxes of mass too.
  subroutine average_to_nodes(nx, ny, cell, node)
    integer, intent(in) :: nx, ny
    real(dp), intent(in) :: cell(-1:nx + 3, -1:ny + 3)
    real(dp), intent(inout) :: node(-1:nx + 3, -1:ny + 3)
    integer :: i, j

    do j = 1, ny + 2
      do i = 1, nx + 2
        node(i, j) = 0.25_dp * (cell(i - 1, j - 1) + cell(i, j - 1) + cell(i - 1, j) + cell(i, j))
      end do
    end do
  end subroutine average_to_nodes

  ! What crosses the left side of each control volume. The carrier is the volume or mass that
  ! crosses it, and the content is how much of that each control volume holds.
  subroutine fluxes_x(nx, ny, last_i, last_j, carrier, content, field, flux)
    integer, intent(in) :: nx, ny, last_i, last_j
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(in) :: carrier, content, field
    real(dp), intent(inout) :: flux(-1:nx + 3, -1:ny + 3)
    real(dp) :: share, slope
    integer :: i, j, source, behind, ahead

    do j = 1, last_j
      do i = 1, last_i
        if (carrier(i, j) >= 0.0_dp) then
          behind = i - 2
          source = i - 1
          ahead = i
        else
          behind = i + 1
          source = i
          ahead = i - 1
        end if
        share = abs(carrier(i, j)) / content(source, j)
        slope = limited(field(source, j) - field(behind, j), field(ahead, j) - field(source, j))
        flux(i, j) = carrier(i, j) * (field(source, j) + 0.5_dp * (1.0_dp - share) * slope)
      end do
    end do
  end subroutine fluxes_x

  subroutine move_mass_x(nx, ny, swept, mass_flux, mass, new_mass, volume, density)
    integer, intent(in) :: nx, ny
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(in) :: swept, mass_flux, mass
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(inout) :: new_mass, volume, density
    integer :: i, j

    do j = 1, ny
      do i = 1, nx
        new_mass(i, j) = mass(i, j) + mass_flux(i, j) - mass_flux(i + 1, j)
        volume(i, j) = volume(i, j) + swept(i, j) - swept(i + 1, j)
        density(i, j) = new_mass(i, j) / volume(i, j)
      end do
    end do
  end subroutine move_mass_x

  subroutine update_x(nx, ny, last_i, last_j, flux, mass, new_mass, field)
    integer, intent(in) :: nx, ny, last_i, last_j
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(in) :: flux, mass, new_mass
    real(dp), intent(inout) :: field(-1:nx + 3, -1:ny + 3)
    integer :: i, j

    do j = 1, last_j
      do i = 1, last_i
        field(i, j) = (field(i, j) * mass(i, j) + flux(i, j) - flux(i + 1, j)) / new_mass(i, j)
      end do
    end do
  end subroutine update_x

  ! What crosses the lower side of each control volume. The carrier is the volume or mass that
  ! crosses it, and the content is how much of that each control volume holds.
  subroutine fluxes_y(nx, ny, last_i, last_j, carrier, content, field, flux)
    integer, intent(in) :: nx, ny, last_i, last_j
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(in) :: carrier, content, field
    real(dp), intent(inout) :: flux(-1:nx + 3, -1:ny + 3)
    real(dp) :: share, slope
    integer :: i, j, source, behind, ahead

    do j = 1, last_j
      do i = 1, last_i
        if (carrier(i, j) >= 0.0_dp) then
          behind = j - 2
          source = j - 1
          ahead = j
        else
          behind = j + 1
          source = j
          ahead = j - 1
        end if
        share = abs(carrier(i, j)) / content(i, source)
        slope = limited(field(i, source) - field(i, behind), field(i, ahead) - field(i, source))
        flux(i, j) = carrier(i, j) * (field(i, source) + 0.5_dp * (1.0_dp - share) * slope)
      end do
    end do
  end subroutine fluxes_y

  subroutine move_mass_y(nx, ny, swept, mass_flux, mass, new_mass, volume, density)
    integer, intent(in) :: nx, ny
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(in) :: swept, mass_flux, mass
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(inout) :: new_mass, volume, density
    integer :: i, j

    do j = 1, ny
      do i = 1, nx
        new_mass(i, j) = mass(i, j) + mass_flux(i, j) - mass_flux(i, j + 1)
        volume(i, j) = volume(i, j) + swept(i, j) - swept(i, j + 1)
        density(i, j) = new_mass(i, j) / volume(i, j)
      end do
    end do
  end subroutine move_mass_y

  subroutine update_y(nx, ny, last_i, last_j, flux, mass, new_mass, field)
    integer, intent(in) :: nx, ny, last_i, last_j
    real(dp), dimension(-1:nx + 3, -1:ny + 3), intent(in) :: flux, mass, new_mass
    real(dp), intent(inout) :: field(-1:nx + 3, -1:ny + 3)
    integer :: i, j

    do j = 1, last_j
      do i = 1, last_i
        field(i, j) = (field(i, j) * mass(i, j) + flux(i, j) - flux(i, j + 1)) / new_mass(i, j)
      end do
    end do
  end subroutine update_y

end module advection
