! What happens to the water's temperature in one step.
module physics
  use tridiagonal
  implicit none
  integer, parameter :: levels = 40
contains
  ! Along each level, by explicit diffusion.
  subroutine diffuse(nx, ny, old, new)
    integer, intent(in) :: nx, ny
    real(8), intent(in) :: old(nx, ny, levels)
    real(8), intent(inout) :: new(nx, ny, levels)
    integer :: i, j, k

    do k = 1, levels
      do j = 2, ny - 1
        do i = 2, nx - 1
          new(i, j, k) = 0.6d0 * old(i, j, k) &
              + 0.1d0 * (old(i - 1, j, k) + old(i + 1, j, k) + old(i, j - 1, k) + old(i, j + 1, k))
        end do
      end do
    end do
  end subroutine

  ! Down each column, implicitly. A steep gradient damps the mixing.
  subroutine mix(nx, ny, temperature)
    integer, intent(in) :: nx, ny
    real(8), intent(inout) :: temperature(nx, ny, levels)
    real(8) :: lower(levels), diagonal(levels), upper(levels), column(levels)
    integer :: i, j, k

    do j = 1, ny
      do i = 1, nx
        do k = 1, levels
          column(k) = temperature(i, j, k)
        end do
        lower(1) = 0
        do k = 2, levels
          lower(k) = -2 / (1 + (column(k) - column(k - 1))**2)
          upper(k - 1) = lower(k)
        end do
        upper(levels) = 0
        do k = 1, levels
          diagonal(k) = 1 - lower(k) - upper(k)
        end do
        call solve(levels, lower, diagonal, upper, column)
        do k = 1, levels
          temperature(i, j, k) = column(k)
        end do
      end do
    end do
  end subroutine
end module
