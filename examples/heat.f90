! Heat spreads through a plate. Try: ./afina tune examples/heat.f90
program heat
  implicit none
  integer, parameter :: dp = kind(1.0d0), n = 2000, nsteps = 150
  real(dp), parameter :: alpha = 0.2_dp
  real(dp), allocatable :: t(:, :), tnew(:, :)
  integer :: step, i, j

  allocate (t(n, n), tnew(n, n))
  t = 20.0_dp
  t(n / 4:n / 2, n / 4:n / 2) = 100.0_dp

  do step = 1, nsteps
    do j = 2, n - 1
      do i = 2, n - 1
        tnew(i, j) = t(i, j) + alpha * (t(i - 1, j) + t(i + 1, j) + t(i, j - 1) + t(i, j + 1) - 4 * t(i, j))
      end do
    end do
    do j = 2, n - 1
      do i = 2, n - 1
        t(i, j) = tnew(i, j)
      end do
    end do
  end do

  print '(a, f10.6)', 'temperature at the corner of the hot patch: ', t(n / 4, n / 4)
end program heat
