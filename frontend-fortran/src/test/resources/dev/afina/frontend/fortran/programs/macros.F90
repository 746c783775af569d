#define N 7
#define TWICE(x) (2 * (x))
#define SECOND(x, y) y
#define _ROWS SECOND(N, n)
#define LENGTH N
#define HALF 0.5d0
#define LAST j
#define TABLE a
#define ROOT sqrt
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
  ! expect: read, live j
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
#define UNUSED
    a(i, 2) = 0
  end do
  ! expect: read, live i, live j
  do j = 1, LENGTH
    do i = 1, _ROWS ! not n
      a(i, j) = a(_ROWS + 1, j) * HALF + &
        _ROWS
    end do
  end do
  print *, i, LAST
  ! expect: macro
  do i = 1, _ROWS + n
    a(i, 3) = 1
  end do
  ! expect: macro
  do i = 1, N
    a(i, 3) = a(i, 3) * HALF + 0.5d0
  end do
  ! expect: macro
  do j = 1, N
    a(LAST, 4) = 2
  end do
  ! expect: macro
  do i = 1, N
    TABLE(i, 5) = 3
  end do
  ! expect: macro
  do i = 1, N
    a(i, 6) = ROOT(a(i, 6))
  end do
  print '(3es26.17)', a
end program
