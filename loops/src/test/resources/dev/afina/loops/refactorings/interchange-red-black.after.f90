subroutine example(n, u)
  implicit none
  integer :: n, i, j
  real :: u(n, n)
  if (n - 1 >= 2) then
    do j = 1, n - 1
      do i = 2, n - 1
        if (j >= 2 + mod(i, 2) .and. mod(j - (2 + mod(i, 2)), 2) == 0) then
          u(i, j) = (u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1))/4
        end if
      end do
    end do
  end if
end subroutine
