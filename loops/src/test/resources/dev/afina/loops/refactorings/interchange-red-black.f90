subroutine example(n, u)
  implicit none
  integer :: n, i, j
  real :: u(n, n)
  do i = 2, n - 1
    do j = 2 + mod(i, 2), n - 1, 2
      u(i, j) = (u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1))/4
    end do
  end do
end subroutine
