! Integrals over the tube.
module summary
  use mesh
  implicit none

  type :: totals
    real(dp) :: mass = 0.0_dp, internal = 0.0_dp, kinetic = 0.0_dp
    real(dp) :: bubble_mass = 0.0_dp, bubble_x = 0.0_dp, mixing = 0.0_dp
  end type totals

contains

  function integrate(s) result(t)
    type(state), intent(in) :: s
    type(totals) :: t
    real(dp) :: mass, speed2
    integer :: i, j

    do j = 1, s%ny
      do i = 1, s%nx
        mass = s%density(i, j) * s%dx * s%dy
        speed2 = 0.25_dp * sum(s%u(i:i + 1, j:j + 1)**2 + s%v(i:i + 1, j:j + 1)**2)
        t%mass = t%mass + mass
        t%internal = t%internal + mass * s%energy(i, j)
        t%kinetic = t%kinetic + 0.5_dp * mass * speed2
        t%bubble_mass = t%bubble_mass + mass * s%marker(i, j)
        t%bubble_x = t%bubble_x + mass * s%marker(i, j) * (i - 0.5_dp) * s%dx
        t%mixing = t%mixing + mass * s%marker(i, j) * (1.0_dp - s%marker(i, j))
      end do
    end do
    t%bubble_x = t%bubble_x / t%bubble_mass
  end function integrate

end module summary
