program threaded
  use omp_lib
  implicit none
  integer, parameter :: n = 9
  real(8) :: a(n, n), t, kept
  integer :: i, j, total
  ! expect: read
  !$omp parallel do default(none) shared(a) &
  !$omp& private(i, t) schedule(static)
  do j = 1, n
    !GCC$ ivdep
    do i = 1, n
      t = 1d0 / (i + j)
      a(i, j) = t
    end do
  end do
  !$omp end parallel do
  total = 0
  ! expect: read, live total, no threads
  !$omp parallel do reduction(+:total) collapse(2)
  do j = 1, n
    do i = 1, n
      total = total + i
    end do
  end do
  kept = 7
  ! expect: read, live kept, no threads
  !$omp parallel do private(kept)
  do j = 1, n
    kept = j
    a(1, j) = kept
  end do
  !$omp parallel default(none) shared(a) private(i)
  ! expect: bound-to-directive
  !$omp do schedule(dynamic)
  do j = 1, n
    ! expect: read, no threads
    do i = 1, n
      a(i, j) = a(i, j) + i
    end do
  end do
  ! expect: read, no threads
  !$omp do
  do j = 1, n
    a(2, j) = a(2, j) + j
  end do
  !$omp end parallel
  ! expect: private-still-read
  !$omp parallel do private(kept) schedule(dynamic)
  do j = 1, n
    kept = j
    a(3, j) = kept
  end do
  ! expect: directive-inside
  do j = 1, n
    !$ a(j, j) = 0
  end do
  print '(3es26.17)', a, kept, dble(total)
end program
