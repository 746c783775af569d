subroutine example(n, a, hits, t)
  implicit none
  integer :: n, hits, i, j
  real :: a(n, n), t, largest
  do j = 1, n
    t = a(1, j)
    largest = t
    do i = 2, n
      largest = max(largest, a(i, j))
    end do
    if (largest > 2*t) hits = hits + 1
  end do
end subroutine
