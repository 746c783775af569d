! The remap, which carries the gas from the moved mesh back to the fixed one, an axis at a time.
module remap
  use mesh
  use walls
  use advection
  implicit none
  private
  public :: remap_x, remap_y

contains

  subroutine remap_x(s)
    type(state), intent(inout) :: s
    integer :: nx, ny

    nx = s%nx
    ny = s%ny
    call reflect(nx, ny, centred, centred, s%density)
    call reflect(nx, ny, centred, centred, s%volume)
    call reflect(nx, ny, centred, centred, s%energy)
    call reflect(nx, ny, centred, centred, s%marker)
    s%mass = s%density * s%volume

    call fluxes_x(nx, ny, nx + 1, ny, s%swept_x, s%volume, s%density, s%mass_flux)
    call move_mass_x(nx, ny, s%swept_x, s%mass_flux, s%mass, s%new_mass, s%volume, s%density)
    call carry(s%energy)
    call carry(s%marker)

    call reflect(nx, ny, normal, centred, s%mass_flux)
    call reflect(nx, ny, centred, centred, s%new_mass)
    call average_to_nodes(nx, ny, s%mass, s%node_mass)
    call average_to_nodes(nx, ny, s%new_mass, s%new_node_mass)
    call average_to_nodes(nx, ny, s%mass_flux, s%node_flux)
    call reflect(nx, ny, lined, lined, s%node_mass)
    call carry_velocity(s%u)
    call carry_velocity(s%v)
    call reflect(nx, ny, normal, lined, s%u)
    call reflect(nx, ny, lined, normal, s%v)

  contains

    subroutine carry(field)
      real(dp), intent(inout) :: field(-1:nx + 3, -1:ny + 3)

      call fluxes_x(nx, ny, nx + 1, ny, s%mass_flux, s%mass, field, s%flux)
      call update_x(nx, ny, nx, ny, s%flux, s%mass, s%new_mass, field)
    end subroutine carry

    subroutine carry_velocity(field)
      real(dp), intent(inout) :: field(-1:nx + 3, -1:ny + 3)

      call fluxes_x(nx, ny, nx + 2, ny + 1, s%node_flux, s%node_mass, field, s%flux)
      call update_x(nx, ny, nx + 1, ny + 1, s%flux, s%node_mass, s%new_node_mass, field)
    end subroutine carry_velocity

  end subroutine remap_x

  subroutine remap_y(s)
    type(state), intent(inout) :: s
    integer :: nx, ny

    nx = s%nx
    ny = s%ny
    call reflect(nx, ny, centred, centred, s%density)
    call reflect(nx, ny, centred, centred, s%volume)
    call reflect(nx, ny, centred, centred, s%energy)
    call reflect(nx, ny, centred, centred, s%marker)
    s%mass = s%density * s%volume

    call fluxes_y(nx, ny, nx, ny + 1, s%swept_y, s%volume, s%density, s%mass_flux)
    call move_mass_y(nx, ny, s%swept_y, s%mass_flux, s%mass, s%new_mass, s%volume, s%density)
    call carry(s%energy)
    call carry(s%marker)

    call reflect(nx, ny, centred, normal, s%mass_flux)
    call reflect(nx, ny, centred, centred, s%new_mass)
    call average_to_nodes(nx, ny, s%mass, s%node_mass)
    call average_to_nodes(nx, ny, s%new_mass, s%new_node_mass)
    call average_to_nodes(nx, ny, s%mass_flux, s%node_flux)
    call reflect(nx, ny, lined, lined, s%node_mass)
    call carry_velocity(s%u)
    call carry_velocity(s%v)
    call reflect(nx, ny, normal, lined, s%u)
    call reflect(nx, ny, lined, normal, s%v)

  contains

    subroutine carry(field)
      real(dp), intent(inout) :: field(-1:nx + 3, -1:ny + 3)

      call fluxes_y(nx, ny, nx, ny + 1, s%mass_flux, s%mass, field, s%flux)
      call update_y(nx, ny, nx, ny, s%flux, s%mass, s%new_mass, field)
    end subroutine carry

    subroutine carry_velocity(field)
      real(dp), intent(inout) :: field(-1:nx + 3, -1:ny + 3)

      call fluxes_y(nx, ny, nx + 1, ny + 2, s%node_flux, s%node_mass, field, s%flux)
      call update_y(nx, ny, nx + 1, ny + 1, s%flux, s%node_mass, s%new_node_mass, field)
    end subroutine carry_velocity

  end subroutine remap_y

end module remap
