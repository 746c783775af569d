subroutine example(n, a, b, c)
  implicit none
  integer :: n, i, j, k
  real :: a(n, n), b(n, n), c(n, n), temp
  real :: temp_0, temp_1, temp_2
  do j = 1, n - mod(n, 2), 2
    do k = 1, n - mod(n, 2), 2
      temp_1 = b(k, j)
      temp_2 = b(k, j + 1)
      temp_0 = b(k + 1, j)
      temp = b(k + 1, j + 1)
      do i = 1, n
        c(i, j) = c(i, j) + temp_1*a(i, k)
        c(i, j + 1) = c(i, j + 1) + temp_2*a(i, k)
        c(i, j) = c(i, j) + temp_0*a(i, k + 1)
        c(i, j + 1) = c(i, j + 1) + temp*a(i, k + 1)
      end do
    end do
    do k = n + 1 - mod(n, 2), n
      temp_0 = b(k, j)
      temp = b(k, j + 1)
      do i = 1, n
        c(i, j) = c(i, j) + temp_0*a(i, k)
        c(i, j + 1) = c(i, j + 1) + temp*a(i, k)
      end do
    end do
  end do
  do j = n + 1 - mod(n, 2), n
    do k = 1, n
      temp = b(k, j)
      do i = 1, n
        c(i, j) = c(i, j) + temp*a(i, k)
      end do
    end do
  end do
end subroutine
