subroutine example(n, a)
  implicit none
  integer :: n, i, j
  real :: a(n, n)
  do j = 2, n
    do i = 1, n - 1
      a(i, j) = a(i, j) + a(i + 1, j - 1)
    end do
  end do
end subroutine
