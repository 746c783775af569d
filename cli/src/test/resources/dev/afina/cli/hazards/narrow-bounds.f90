! The sum of the two bounds does not fit in their own kind.
program narrow
  implicit none
  real(8) :: a(100, 200)
  integer(1) :: n, width
  integer :: i, j
  a = 0
  n = 100
  width = 100
  do j = 1, n ! expect: changed
    do i = j, j + width
      a(j, i) = 1
    end do
  end do
  print *, sum(a)
end program
