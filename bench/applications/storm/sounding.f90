! The initial state: a humid, sheared atmosphere, and in it a warm bubble that holds a young cloud.
module sounding
  use constants
  use grid
  implicit none
  private
  public :: initialize

  real(dp), parameter :: theta_surface = 300.0_dp, buoyancy_frequency = 0.01_dp

contains

  subroutine initialize(state)
    real(dp), intent(out) :: state(1 - halo:nx + halo, 1 - halo:nz + halo, fields)
    real(dp) :: z(nz), exner(nz), humidity(nz)
    integer :: k

    z = [((k - 0.5_dp) * dz, k=1, nz)]
    theta_base = theta_surface * exp(buoyancy_frequency**2 * z / gravity)
    exner = 1.0_dp - gravity**2 / (cp * buoyancy_frequency**2) &
            * (1.0_dp / theta_surface - 1.0_dp / theta_base)
    rho_base = p_surface * exner**(cv / r_dry) / (r_dry * theta_base)
    p_base = pressure_of(rho_base * theta_base)
    humidity = 0.9_dp - 0.65_dp * (z / height)**1.25_dp
    vapour_base = humidity * saturation(p_base, theta_base * exner)
    wind_base = 12.0_dp * tanh(z / 3000.0_dp) - 6.0_dp

    state = 0.0_dp
    do k = 1, nz
      call fill_level(k, z(k), exner(k), state)
    end do
    call fill_halos(state)
  end subroutine initialize

  ! The bubble has the pressure of its surroundings, and so is lighter.
  subroutine fill_level(k, z, exner, state)
    integer, intent(in) :: k
    real(dp), intent(in) :: z, exner
    real(dp), intent(inout) :: state(1 - halo:nx + halo, 1 - halo:nz + halo, fields)
    real(dp), dimension(nx) :: x, radius, bubble, theta, rho, moisture
    integer :: i

    x = [((i - 0.5_dp * (nx + 1)) * dx, i=1, nx)]
    radius = sqrt((x / 6000.0_dp)**2 + ((z - 2500.0_dp) / 2000.0_dp)**2)
    bubble = cos(0.5_dp * pi * min(radius, 1.0_dp))**2
    theta = theta_base(k) + 3.0_dp * bubble
    rho = rho_base(k) * theta_base(k) / theta
    moisture = min(1.0_dp, 3.0_dp * bubble)

    state(1:nx, k, air) = rho
    state(1:nx, k, x_momentum) = rho_base(k) * wind_base(k)
    state(1:nx, k, heat) = rho * theta
    state(1:nx, k, vapour) = rho * ((1.0_dp - moisture) * vapour_base(k) &
                                    + moisture * saturation(p_base(k), theta * exner))
    where (bubble > 0.4_dp) state(1:nx, k, cloud) = rho * 0.005_dp * (bubble - 0.4_dp)
  end subroutine fill_level

end module sounding
