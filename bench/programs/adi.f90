! Diffusion in two dimensions, by Peaceman and Rachford's alternating directions.
! Usage: adi [POINTS [STEPS]]
module diffusion
  implicit none
  integer, parameter :: dp = selected_real_kind(15)
contains
  ! Each half step solves one tridiagonal system per grid line, by Thomas's algorithm.
  subroutine integrate(n, nsteps, r, u)
    integer, intent(in) :: n, nsteps
    real(dp), intent(in) :: r
    real(dp), intent(inout) :: u(0:n + 1, 0:n + 1)
    real(dp), allocatable :: half(:, :), p(:, :), q(:, :)
    real(dp) :: pivot, rhs
    integer :: step, i, j

    allocate (half(0:n + 1, 0:n + 1), p(0:n, 0:n), q(0:n, 0:n))
    half = u

    do step = 1, nsteps
      ! Implicit in x.
      do j = 1, n
        p(0, j) = 0.0_dp
        q(0, j) = half(0, j)
        do i = 1, n
          rhs = r * u(i, j - 1) + (1.0_dp - 2.0_dp * r) * u(i, j) + r * u(i, j + 1)
          pivot = 1.0_dp + 2.0_dp * r - r * p(i - 1, j)
          p(i, j) = r / pivot
          q(i, j) = (rhs + r * q(i - 1, j)) / pivot
        end do
        do i = n, 1, -1
          half(i, j) = p(i, j) * half(i + 1, j) + q(i, j)
        end do
      end do

      ! Implicit in y.
      do i = 1, n
        p(i, 0) = 0.0_dp
        q(i, 0) = u(i, 0)
        do j = 1, n
          rhs = r * half(i - 1, j) + (1.0_dp - 2.0_dp * r) * half(i, j) + r * half(i + 1, j)
          pivot = 1.0_dp + 2.0_dp * r - r * p(i, j - 1)
          p(i, j) = r / pivot
          q(i, j) = (rhs + r * q(i, j - 1)) / pivot
        end do
        do j = n, 1, -1
          u(i, j) = p(i, j) * u(i, j + 1) + q(i, j)
        end do
      end do
    end do
  end subroutine integrate
end module diffusion

program adi
  use diffusion
  implicit none
  real(dp), allocatable :: u(:, :)
  integer :: n, nsteps, i, j

  n = argument(1, 1000)
  nsteps = argument(2, 55)
  allocate (u(0:n + 1, 0:n + 1))
  do j = 0, n + 1
    do i = 0, n + 1
      u(i, j) = 1.0_dp + mod(i / 40 + j / 60, 3)
    end do
  end do

  call integrate(n, nsteps, 0.8_dp, u)

  print '(a, es20.12)', 'mass         ', sum(u)
  print '(a, es20.12)', 'second moment', sum(u**2)
  print '(a, es20.12)', 'centre       ', u(n / 2, n / 2)
contains
  integer function argument(position, fallback)
    integer, intent(in) :: position, fallback
    character(20) :: text

    argument = fallback
    if (command_argument_count() < position) return
    call get_command_argument(position, text)
    read (text, *) argument
  end function argument
end program adi
