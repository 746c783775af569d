! Here erf is not the intrinsic, but a function that remembers its last argument.
program shadowed
  implicit none
  real(8) :: field(12, 9), memory
  integer :: x, y
  field = reshape([(sin(1d0 * x), x = 1, 108)], shape(field))
  memory = 1
  do x = 1, 12 ! expect: refused
    do y = 1, 9
      field(x, y) = erf(field(x, y))
    end do
  end do
  print '(4z17)', field
contains
  real(8) function erf(argument)
    real(8), intent(in) :: argument
    erf = argument - memory
    memory = argument
  end function
end program
