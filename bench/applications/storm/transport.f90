! Advection in flux form: upwind-biased, of fifth order along x and of third order along z.
module transport
  use constants
  use grid
  implicit none
  private
  public :: advect, diffuse

contains

  ! The flux between the points m1 and p0 of a line of six.
  elemental function flux5(carrier, m3, m2, m1, p0, p1, p2) result(flux)
    real(dp), intent(in) :: carrier, m3, m2, m1, p0, p1, p2
    real(dp) :: flux

    flux = (carrier * (37.0_dp * (p0 + m1) - 8.0_dp * (p1 + m2) + (p2 + m3)) &
            - abs(carrier) * (10.0_dp * (p0 - m1) - 5.0_dp * (p1 - m2) + (p2 - m3))) / 60.0_dp
  end function flux5

  elemental function flux3(carrier, m2, m1, p0, p1) result(flux)
    real(dp), intent(in) :: carrier, m2, m1, p0, p1
    real(dp) :: flux

    flux = (carrier * (7.0_dp * (p0 + m1) - (p1 + m2)) &
            - abs(carrier) * (3.0_dp * (p0 - m1) - (p1 - m2))) / 12.0_dp
  end function flux3

  ! The tendency of rho q, from the fluxes of mass through the left and lower sides of q's cells.
  subroutine advect(q, mass_x, mass_z, tendency)
    real(dp), intent(in) :: q(1 - halo:nx + halo, 1 - halo:nz + halo)
    real(dp), intent(in) :: mass_x(nx + 1, nz), mass_z(nx, nz + 1)
    real(dp), intent(out) :: tendency(nx, nz)
    real(dp) :: flux_x(nx + 1, nz), flux_z(nx, nz + 1)
    integer :: i, k

    do k = 1, nz
      do i = 1, nx + 1
        flux_x(i, k) = flux5(mass_x(i, k), q(i - 3, k), q(i - 2, k), q(i - 1, k), &
                             q(i, k), q(i + 1, k), q(i + 2, k))
      end do
    end do
    flux_z = flux3(mass_z, q(1:nx, -1:nz - 1), q(1:nx, 0:nz), q(1:nx, 1:nz + 1), q(1:nx, 2:nz + 2))
    tendency = -(flux_x(2:nx + 1, :) - flux_x(1:nx, :)) / dx &
               - (flux_z(:, 2:nz + 1) - flux_z(:, 1:nz)) / dz
  end subroutine advect

  ! Adds mixing by eddies, with a coefficient in kg / (m s) that is given in the cells.
  subroutine diffuse(q, mixing, tendency)
    real(dp), intent(in) :: q(1 - halo:nx + halo, 1 - halo:nz + halo)
    real(dp), intent(in) :: mixing(0:nx + 1, 0:nz + 1)
    real(dp), intent(inout) :: tendency(nx, nz)
    real(dp) :: flux_x(nx + 1, nz), flux_z(nx, nz + 1)

    flux_x = 0.5_dp * (mixing(0:nx, 1:nz) + mixing(1:nx + 1, 1:nz)) &
             * (q(1:nx + 1, 1:nz) - q(0:nx, 1:nz)) / dx
    flux_z = 0.5_dp * (mixing(1:nx, 0:nz) + mixing(1:nx, 1:nz + 1)) &
             * (q(1:nx, 1:nz + 1) - q(1:nx, 0:nz)) / dz
    tendency = tendency + (flux_x(2:nx + 1, :) - flux_x(1:nx, :)) / dx &
               + (flux_z(:, 2:nz + 1) - flux_z(:, 1:nz)) / dz
  end subroutine diffuse

end module transport
