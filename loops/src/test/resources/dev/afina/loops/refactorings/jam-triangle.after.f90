subroutine example(n, a, x)
  implicit none
  integer :: n, i, j
  real :: a(n, n), x(n), temp
  real :: temp_0
  do j = 1, n - mod(n, 2), 2
    if (x(j) /= 0 .and. x(j + 1) /= 0) then
      temp_0 = 2*x(j)
      temp = 2*x(j + 1)
      do i = 1, j
        a(i, j) = a(i, j) + x(i)*temp_0
        a(i, j + 1) = a(i, j + 1) + x(i)*temp
      end do
      do i = max(1, j + 1), j + 1
        a(i, j + 1) = a(i, j + 1) + x(i)*temp
      end do
    else
      if (x(j) /= 0) then
        temp_0 = 2*x(j)
        do i = 1, j
          a(i, j) = a(i, j) + x(i)*temp_0
        end do
      end if
      if (x(j + 1) /= 0) then
        temp = 2*x(j + 1)
        do i = 1, j + 1
          a(i, j + 1) = a(i, j + 1) + x(i)*temp
        end do
      end if
    end if
  end do
  do j = n + 1 - mod(n, 2), n
    if (x(j) /= 0) then
      temp = 2*x(j)
      do i = 1, j
        a(i, j) = a(i, j) + x(i)*temp
      end do
    end if
  end do
end subroutine
