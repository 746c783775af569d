! Physical constants, in SI units, and the thermodynamics of moist air.
module constants
  implicit none

  integer, parameter :: dp = selected_real_kind(15)
  real(dp), parameter :: pi = 3.14159265358979324_dp
  real(dp), parameter :: gravity = 9.81_dp
  real(dp), parameter :: r_dry = 287.0_dp, r_vapour = 461.5_dp
  real(dp), parameter :: cp = 1004.0_dp, cv = cp - r_dry
  real(dp), parameter :: latent_heat = 2.5e6_dp
  real(dp), parameter :: p_surface = 1.0e5_dp

contains

  ! From the density times the potential temperature.
  elemental function pressure_of(rho_theta) result(p)
    real(dp), intent(in) :: rho_theta
    real(dp) :: p

    p = p_surface * (r_dry * rho_theta / p_surface)**(cp / cv)
  end function pressure_of

  ! The temperature over the potential temperature.
  elemental function exner_of(p) result(exner)
    real(dp), intent(in) :: p
    real(dp) :: exner

    exner = (p / p_surface)**(r_dry / cp)
  end function exner_of

  ! The mixing ratio of saturated air, by Tetens's formula.
  elemental function saturation(p, temperature) result(q)
    real(dp), intent(in) :: p, temperature
    real(dp) :: q

    q = 380.0_dp / p * exp(17.27_dp * (temperature - 273.0_dp) / (temperature - 36.0_dp))
  end function saturation

end module constants
