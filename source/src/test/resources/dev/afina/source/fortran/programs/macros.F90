#define N 7
#define TWICE(x) (2 * (x))
#ifdef SINGLE
#define NUMBER real(4)
#else
#define NUMBER real(8)
#endif
program macros
  implicit none
  NUMBER :: a(N, N)
  integer :: i, j, n
  n = 3
  ! expect: read, live i, live j
  do j = 1, N
    do i = 1, N
      a(i, j) = 1d0 / (i + n * j)
    end do
  end do
#ifdef TRACE
  print *, j
#endif
  ! expect: macro
  do i = 1, N
    a(i, 1) = TWICE(a(i, 1))
  end do
  ! expect: preprocessor-line
  do i = 1, N
#ifdef SINGLE
    a(i, 2) = 0
#endif
  end do
  print '(3es26.17)', a
end program
