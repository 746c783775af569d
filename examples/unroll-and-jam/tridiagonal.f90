! Solves A X = B for a tridiagonal A and many right-hand sides, by Gaussian elimination with partial
! pivoting, in single precision. The argument is how often it does so.
! Try: ./afina refactor unroll-and-jam examples/unroll-and-jam/tridiagonal.f90:49 --factor auto
module tridiagonals
  implicit none
contains
  ! Overwrites A with its factors: the multipliers in lower, and U in diagonal, upper and fill.
  subroutine factorize(n, lower, diagonal, upper, fill, swapped)
    integer, intent(in) :: n
    real, intent(inout) :: lower(n), diagonal(n), upper(n)
    real, intent(out) :: fill(n)
    logical, intent(out) :: swapped(n)
    real :: pivot_row(3), other_row(3)
    integer :: i

    fill = 0
    swapped = .false.
    do i = 1, n - 1
      swapped(i) = abs(lower(i)) > abs(diagonal(i))
      if (swapped(i)) then
        pivot_row = [lower(i), diagonal(i + 1), upper(i + 1)]
        other_row = [diagonal(i), upper(i), 0.0]
      else
        pivot_row = [diagonal(i), upper(i), 0.0]
        other_row = [lower(i), diagonal(i + 1), upper(i + 1)]
      end if
      lower(i) = other_row(1) / pivot_row(1)
      other_row = other_row - lower(i) * pivot_row
      diagonal(i) = pivot_row(1)
      upper(i) = pivot_row(2)
      fill(i) = pivot_row(3)
      diagonal(i + 1) = other_row(2)
      upper(i + 1) = other_row(3)
    end do
  end subroutine factorize

  ! Overwrites B with X. Each step in a column waits for the one before it, but columns are
  ! independent, so jamming them gives the processor several chains to work on at once.
  subroutine solve(n, nrhs, lower, diagonal, upper, fill, swapped, b)
    integer, intent(in) :: n, nrhs
    real, intent(in) :: lower(n), diagonal(n), upper(n), fill(n)
    logical, intent(in) :: swapped(n)
    real, intent(inout) :: b(n, nrhs)
    real :: above
    integer :: i, j

    if (n < 2) error stop 'the matrix needs two rows'

    columns: do j = 1, nrhs
      do i = 1, n - 1
        if (swapped(i)) then
          above = b(i, j)
          b(i, j) = b(i + 1, j)
          b(i + 1, j) = above - lower(i) * b(i, j)
        else
          b(i + 1, j) = b(i + 1, j) - lower(i) * b(i, j)
        end if
      end do
      b(n, j) = b(n, j) / diagonal(n)
      b(n - 1, j) = (b(n - 1, j) - upper(n - 1) * b(n, j)) / diagonal(n - 1)
      do i = n - 2, 1, -1
        b(i, j) = (b(i, j) - upper(i) * b(i + 1, j) - fill(i) * b(i + 2, j)) / diagonal(i)
      end do
    end do columns
  end subroutine solve
end module tridiagonals

program tridiagonal
  use tridiagonals
  implicit none
  integer, parameter :: n = 2200, nrhs = 2200
  real :: lower(n), diagonal(n), upper(n), fill(n), load(n)
  logical :: swapped(n)
  real, allocatable :: b(:, :)
  double precision :: total
  integer :: solves, solved, i, j
  character(16) :: argument

  solves = 12
  if (command_argument_count() > 0) then
    call get_command_argument(1, argument)
    read (argument, *) solves
  end if

  ! Every seventh diagonal element is small, so that rows change places there.
  diagonal = [(merge(0.25, 4.0 + mod(i, 3), mod(i, 7) == 0), i = 1, n)]
  lower = 1
  upper = -1
  upper(n) = 0
  load = [(1 + mod(5 * i, 17), i = 1, n)]
  call factorize(n, lower, diagonal, upper, fill, swapped)

  allocate (b(n, nrhs))
  total = 0
  do solved = 1, solves
    do j = 1, nrhs
      b(:, j) = load + (j + solved)
    end do
    call solve(n, nrhs, lower, diagonal, upper, fill, swapped, b)
    total = total + sum(dble(b(1, :)))
  end do
  print '(a, es12.4)', 'checksum', total
end program tridiagonal
