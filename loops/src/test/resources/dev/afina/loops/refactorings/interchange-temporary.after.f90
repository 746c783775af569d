subroutine example(n, alpha, a, x, y)
  implicit none
  integer :: n, i, j
  real :: alpha, a(n, n), x(n), y(n), first, temp
  do i = 1, n
    y(i) = 0
  end do
  do j = 1, n
    do i = 1, n
      first = x(i)
      temp = alpha*first ! the same for a whole row
      a(i, j) = a(i, j)*temp
    end do
  end do
end subroutine
