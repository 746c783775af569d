! Calls to the math library, which have vector forms that round differently.
program spectrum
  implicit none
  real(8) :: phase(29, 31), power(29, 31)
  integer :: x, y
  phase = reshape([(1d0 / x, x = 1, 899)], shape(phase))
  do x = 1, 29 ! expect: changed
    do y = 1, 31
      power(x, y) = sin(phase(x, y) * y) * log(x + phase(x, y))
    end do
  end do
  print '(4z17)', power
end program
