! Dense products in the manner of the BLAS: C = alpha op(A) op(B) + beta C.
! Usage: products [ORDER [CALLS]]
module dense
  implicit none
  integer, parameter :: dp = kind(1.0d0)
contains
  subroutine mul_nn(m, n, k, alpha, a, b, beta, c)
    integer, intent(in) :: m, n, k
    real(dp), intent(in) :: alpha, beta, a(m, k), b(k, n)
    real(dp), intent(inout) :: c(m, n)
    real(dp) :: factor
    integer :: i, j, l

    do j = 1, n
      do i = 1, m
        c(i, j) = beta * c(i, j)
      end do
      do l = 1, k
        factor = alpha * b(l, j)
        do i = 1, m
          c(i, j) = c(i, j) + factor * a(i, l)
        end do
      end do
    end do
  end subroutine mul_nn

  subroutine mul_nt(m, n, k, alpha, a, b, beta, c)
    integer, intent(in) :: m, n, k
    real(dp), intent(in) :: alpha, beta, a(m, k), b(n, k)
    real(dp), intent(inout) :: c(m, n)
    real(dp) :: factor
    integer :: i, j, l

    do j = 1, n
      do i = 1, m
        c(i, j) = beta * c(i, j)
      end do
      do l = 1, k
        factor = alpha * b(j, l)
        do i = 1, m
          c(i, j) = c(i, j) + factor * a(i, l)
        end do
      end do
    end do
  end subroutine mul_nt

  subroutine mul_tn(m, n, k, alpha, a, b, beta, c)
    integer, intent(in) :: m, n, k
    real(dp), intent(in) :: alpha, beta, a(k, m), b(k, n)
    real(dp), intent(inout) :: c(m, n)
    real(dp) :: dot
    integer :: i, j, l

    do j = 1, n
      do i = 1, m
        dot = 0.0_dp
        do l = 1, k
          dot = dot + a(l, i) * b(l, j)
        end do
        c(i, j) = alpha * dot + beta * c(i, j)
      end do
    end do
  end subroutine mul_tn

  subroutine mul_tt(m, n, k, alpha, a, b, beta, c)
    integer, intent(in) :: m, n, k
    real(dp), intent(in) :: alpha, beta, a(k, m), b(n, k)
    real(dp), intent(inout) :: c(m, n)
    real(dp) :: dot
    integer :: i, j, l

    do j = 1, n
      do i = 1, m
        dot = 0.0_dp
        do l = 1, k
          dot = dot + a(l, i) * b(j, l)
        end do
        c(i, j) = alpha * dot + beta * c(i, j)
      end do
    end do
  end subroutine mul_tt

  ! C = alpha A A^T + beta C, in the lower triangle.
  subroutine rank_k_update(m, k, alpha, a, beta, c)
    integer, intent(in) :: m, k
    real(dp), intent(in) :: alpha, beta, a(m, k)
    real(dp), intent(inout) :: c(m, m)
    real(dp) :: factor
    integer :: i, j, l

    do j = 1, m
      do i = j, m
        c(i, j) = beta * c(i, j)
      end do
      do l = 1, k
        factor = alpha * a(j, l)
        do i = j, m
          c(i, j) = c(i, j) + factor * a(i, l)
        end do
      end do
    end do
  end subroutine rank_k_update
end module dense

program products
  use, intrinsic :: iso_fortran_env, only: int64
  use dense
  implicit none
  real(dp), parameter :: alpha = 1.5_dp, beta = 0.5_dp
  real(dp), allocatable :: a(:, :), b(:, :), c(:, :), s(:, :)
  integer(int64) :: start
  integer :: m, n, k, ncalls, icall

  m = argument(1, 1000)
  ncalls = argument(2, 1)
  n = m - m / 10
  k = m + m / 10
  allocate (a(m, k), b(k, n), c(m, n), s(m, m))
  call fill(a, 101)
  call fill(b, 103)
  call fill(c, 107)
  call fill(s, 109)
  print '(a, 3(1x, i0))', 'orders', m, n, k
  print '(a, 2f5.1)', 'scalars', alpha, beta

  call system_clock(start)
  do icall = 1, ncalls
    call mul_nn(m, n, k, alpha, a, b, beta, c)
  end do
  call report('NN', c)

  call system_clock(start)
  do icall = 1, ncalls
    call mul_nt(m, n, k, alpha, a, b, beta, c)
  end do
  call report('NT', c)

  call system_clock(start)
  do icall = 1, ncalls
    call mul_tn(m, n, k, alpha, a, b, beta, c)
  end do
  call report('TN', c)

  call system_clock(start)
  do icall = 1, ncalls
    call mul_tt(m, n, k, alpha, a, b, beta, c)
  end do
  call report('TT', c)

  call system_clock(start)
  do icall = 1, ncalls
    call rank_k_update(m, k, alpha, a, beta, s)
  end do
  call report('rank-k', s)
contains
  subroutine fill(x, period)
    real(dp), intent(out) :: x(:, :)
    integer, intent(in) :: period
    integer :: i, j

    do j = 1, size(x, 2)
      do i = 1, size(x, 1)
        x(i, j) = real(mod(7 * i + 3 * j, period), dp) / period
      end do
    end do
  end subroutine fill

  subroutine report(name, x)
    character(*), intent(in) :: name
    real(dp), intent(in) :: x(:, :)
    integer(int64) :: finish, rate

    call system_clock(finish, rate)
    print '(2a, es20.12)', name, ' checksum', sum(x**2)
    print '(2a, f12.6)', name, ' seconds', real(finish - start, dp) / rate
  end subroutine report

  integer function argument(position, fallback)
    integer, intent(in) :: position, fallback
    character(20) :: text

    argument = fallback
    if (command_argument_count() < position) return
    call get_command_argument(position, text)
    read (text, *) argument
  end function argument
end program products
