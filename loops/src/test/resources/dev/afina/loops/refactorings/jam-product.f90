subroutine example(n, a, b, c)
  implicit none
  integer :: n, i, j, k
  real :: a(n, n), b(n, n), c(n, n), temp
  do j = 1, n
    do k = 1, n
      temp = b(k, j)
      do i = 1, n
        c(i, j) = c(i, j) + temp*a(i, k)
      end do
    end do
  end do
end subroutine
