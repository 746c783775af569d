! Totals for one metre of the slice's depth, and extremes.
module budgets
  use constants
  use grid
  implicit none

  type :: budget
    real(dp) :: dry_air, momentum, water, cloud_water, rain_water
    real(dp) :: updraught, warmest
  end type budget

contains

  function take_budget(state, rainfall) result(b)
    real(dp), intent(in) :: state(1 - halo:nx + halo, 1 - halo:nz + halo, fields), rainfall(nx)
    type(budget) :: b
    real(dp) :: total(fields)
    integer :: field

    do field = 1, fields
      total(field) = sum(state(1:nx, 1:nz, field)) * dx * dz
    end do
    b%dry_air = total(air)
    b%momentum = total(x_momentum)
    b%water = sum(total(vapour:rain)) + sum(rainfall) * dx
    b%cloud_water = total(cloud)
    b%rain_water = total(rain)
    b%updraught = maxval(2.0_dp * state(1:nx, 1:nz, z_momentum) &
                         / (state(1:nx, 0:nz - 1, air) + state(1:nx, 1:nz, air)))
    b%warmest = maxval(state(1:nx, 1:nz, heat) / state(1:nx, 1:nz, air) - spread(theta_base, 1, nx))
  end function take_budget

end module budgets
