subroutine example(n, a)
  implicit none
  integer :: n, i, j
  real :: a(n, n)
  integer(8) :: i_skewed
  do j = 2, n
    do i_skewed = int(j, 8) + 1, n - 1 + int(j, 8)
      i = int(i_skewed - int(j, 8))
      a(i, j) = a(i, j) + a(i + 1, j - 1)
    end do
  end do
end subroutine
