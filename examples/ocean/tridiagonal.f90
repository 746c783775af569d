! Thomas's algorithm.
module tridiagonal
  implicit none
contains
  ! Solves for x, which holds the right-hand side at first.
  subroutine solve(n, lower, diagonal, upper, x)
    integer, intent(in) :: n
    real(8), intent(in) :: lower(n), upper(n)
    real(8), intent(inout) :: diagonal(n), x(n)
    integer :: k
    real(8) :: factor

    do k = 2, n
      factor = lower(k) / diagonal(k - 1)
      diagonal(k) = diagonal(k) - factor * upper(k - 1)
      x(k) = x(k) - factor * x(k - 1)
    end do
    x(n) = x(n) / diagonal(n)
    do k = n - 1, 1, -1
      x(k) = (x(k) - upper(k) * x(k + 1)) / diagonal(k)
    end do
  end subroutine
end module
