! A statement fills all 132 columns, in a pure function, which must start no threads.
module pressures
  implicit none
contains
  pure function corrected(uncorrected_pressure) result(corrected_pressure)
    real(8), intent(in) :: uncorrected_pressure(:, :)
    real(8) :: corrected_pressure(size(uncorrected_pressure, 1) - 1, size(uncorrected_pressure, 2) - 1)
    integer :: x, y
    do x = 1, size(corrected_pressure, 1) ! expect: changed
      do y = 1, size(corrected_pressure, 2)
        corrected_pressure(x, y) = uncorrected_pressure(x, y) - (uncorrected_pressure(x + 1, y) - uncorrected_pressure(x, y + 1)) /3
      end do
    end do
  end function
end module

program full_line
  use pressures
  implicit none
  integer :: n
  print '(4z17)', corrected(reshape([(sin(1d0 * n), n = 1, 180)], [15, 12]))
end program
