! With the counter's one value written out, the division by zero would not compile.
program edge
  implicit none
  real(8) :: a(13, 13), b(13, 13)
  integer :: i, j
  a = 1
  b = 1
  do i = 1, 13 ! expect: changed
    do j = 1, 13
      if (j == 1) a(i, j) = exp(-1d0 / (j - 1))
      b(i, j) = i + j
    end do
  end do
  print '(3es26.17)', a, b
end program
