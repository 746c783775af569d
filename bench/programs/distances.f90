! Euclidean distances between all pairs of samples, as a clustering code needs them.
! Usage: distances [SAMPLES [REPEATS]]
module samples
  use, intrinsic :: iso_fortran_env, only: int64, real64
  implicit none

  type :: dataset
    integer :: nsamples, nfeatures
    real(real64), allocatable :: x(:, :) ! (feature, sample)
  end type dataset
contains
  ! Five clusters, with noise from Park and Miller's generator.
  subroutine simulate(set, nsamples, nfeatures)
    type(dataset), intent(out) :: set
    integer, intent(in) :: nsamples, nfeatures
    integer(int64) :: seed
    integer :: i, k

    set%nsamples = nsamples
    set%nfeatures = nfeatures
    allocate (set%x(nfeatures, nsamples))
    seed = 42
    do i = 1, nsamples
      do k = 1, nfeatures
        seed = mod(16807 * seed, 2147483647_int64)
        set%x(k, i) = mod(k * mod(i, 5), 3) + real(seed, real64) / 2147483647
      end do
    end do
  end subroutine simulate

  subroutine pairwise(set, d)
    type(dataset), intent(in) :: set
    real(real64), intent(out) :: d(set%nsamples, set%nsamples)
    real(real64) :: diff, s
    integer :: i, j, k

    do j = 1, set%nsamples
      d(j, j) = 0
      do i = j + 1, set%nsamples
        s = 0
        do k = 1, set%nfeatures
          diff = set%x(k, i) - set%x(k, j)
          s = s + diff * diff
        end do
        d(i, j) = sqrt(s)
        d(j, i) = d(i, j)
      end do
    end do
  end subroutine pairwise
end module samples

program distances
  use samples
  implicit none
  type(dataset) :: set
  real(real64), allocatable :: d(:, :)
  integer :: n, round

  n = argument(1, 1900)
  call simulate(set, n, 10 * n / 19)
  allocate (d(set%nsamples, set%nsamples))
  do round = 1, argument(2, 1)
    call pairwise(set, d)
  end do

  print '(a, es20.12)', 'mean distance   ', sum(d) / size(d)
  print '(a, es20.12)', 'largest distance', maxval(d)
contains
  integer function argument(position, fallback)
    integer, intent(in) :: position, fallback
    character(20) :: text

    argument = fallback
    if (command_argument_count() < position) return
    call get_command_argument(position, text)
    read (text, *) argument
  end function argument
end program distances
