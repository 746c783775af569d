subroutine example(n, a, b)
  implicit none
  integer :: n, i
  real :: a(n), b(n), t
  do i = 2, n
    t = sqrt(b(i))
    b(i) = t + 1/t
  end do
  do i = 2, n
    a(i) = b(i - 1)
  end do
end subroutine
