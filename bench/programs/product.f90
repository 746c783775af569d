! The textbook product of two dense matrices, C = A B.
! Usage: product [ORDER [CALLS]]
module linear_algebra
  use, intrinsic :: iso_fortran_env, only: dp => real64
  implicit none
contains
  subroutine multiply(a, b, c)
    real(dp), intent(in) :: a(:, :), b(:, :)
    real(dp), intent(out) :: c(:, :)
    integer :: i, j, k

    do j = 1, size(b, 2)
      do i = 1, size(a, 1)
        c(i, j) = 0.0_dp
        do k = 1, size(a, 2)
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end do
    end do
  end subroutine multiply
end module linear_algebra

program matrix_product
  use, intrinsic :: iso_fortran_env, only: int64
  use linear_algebra
  implicit none
  real(dp), allocatable :: a(:, :), b(:, :), c(:, :)
  real(dp) :: trace
  integer(int64) :: start, finish, rate
  integer :: n, ncalls, i, j

  n = argument(1, 1300)
  ncalls = argument(2, 1)
  allocate (a(n, n), b(n, n), c(n, n))
  do j = 1, n
    do i = 1, n
      a(i, j) = mod(7 * i + 3 * j, 101) / 101.0_dp
      b(i, j) = mod(5 * i + 11 * j, 103) / 103.0_dp
      c(i, j) = -1.0_dp ! so that no page fault is timed
    end do
  end do

  call system_clock(start, rate)
  do i = 1, ncalls
    call multiply(a, b, c)
  end do
  call system_clock(finish)

  trace = 0.0_dp
  do i = 1, n
    trace = trace + c(i, i)
  end do
  print '(a, 3(1x, i0))', 'orders', n, n, n
  print '(a, es20.12)', 'trace', trace
  print '(a, es20.12)', 'total', sum(c)
  print '(a, f12.6)', 'NN seconds', real(finish - start, dp) / rate
contains
  integer function argument(position, fallback)
    integer, intent(in) :: position, fallback
    character(20) :: text

    argument = fallback
    if (command_argument_count() < position) return
    call get_command_argument(position, text)
    read (text, *) argument
  end function argument
end program matrix_product
