program modern
  implicit none
  integer, parameter :: n = 7, wp = kind(1d0)
  type point
    real(wp) :: x
  end type
  real(wp) :: a(n, n), x(n), s
  type(point) :: p(n)
  character(len=n) :: word
  integer :: i, j, k

  do concurrent (j = 1:n, i = 1:n)
    a(i, j) = 1.0_wp / (i + 2*j)
  end do
  do concurrent (j = 1:n:2, a(j, j) < 0.2)
    a(j, j) = j
  end do
  s = 0; do j = 1, n; x(j) = j; end do; s = s + 1
  columns: do j = 1, n ! by column
    rows: do i = 1, n
      ! nothing above the diagonal
      if (i < j) cycle rows
      sign: if (a(i, j) > 0.15) then
        s = s + a(i, j) * x(j) & ! first term
              - a(j, i) / j
      else sign ! small
        s = s - j
      end if sign
    end do rows ! all rows
  end do columns
  search: do j = 1, n
    do i = 1, n
      if (a(i, j) < 0.07) exit
      if (i * j == 6) cycle search
    end do
    if (j > 5) exit search
    print *, i, 2*j, -j, j**2, (a(k, j), k = 1, j)
  end do search
  do j = 1, n
    word(j:j) = achar(64 + j)
    select case (j)
    case (1, 3)
      cycle
    case default
      call show(j=j, text="it's j, and (j) stays &
                          &as it is")
    end select
    p(j) = point(j)
    a(:, j) = a(:, j) + sum(x(1:j))
    block
      real(wp) :: t
      t = x(j) * j
      x(j) = t + s
    end block
    associate (column => a(:, j))
      column(j) = 0
    end associate
    !$ s = s + 1
  end do
  !$omp parallel do default(none) shared(a, x) &
  !$omp   private(i)
  do j = 1, n
    !$omp simd
    do i = 1, n
      a(i, j) = a(i, j) * x(j)
    end do
  end do
  !$omp end parallel do
  print *, s, word, x, a
contains
  subroutine show(text, j)
    character(*), intent(in) :: text
    integer, intent(in) :: j
    print *, text, j
  end subroutine
end program
