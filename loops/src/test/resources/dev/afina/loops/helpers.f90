! Small functions that a nest is analysed through. A comment says what each nest must become.
module indices
  implicit none
  integer :: width = 13
  integer, parameter :: wide = selected_int_kind(18)
  integer, private :: secret = 13
contains
  pure integer function idx(i, j, n)
    integer, intent(in) :: i, j, n
    idx = (j - 1) * n + i
  end function

  elemental function long(i, j, rows, columns) result(at)
    integer, intent(in) :: i, j, rows, columns
    integer(wide) :: at, before
    before = int(j - 1, wide)
    before = before * rows
    at = before + i
    if (columns < 0) return
  end function

  integer function shared(i, j)
    integer :: i, j
    shared = idx(i, j, width)
  end function

  pure integer function hidden(i, j)
    integer, intent(in) :: i, j
    hidden = idx(i, j, secret)
  end function

  pure integer function before(i)
    integer, intent(in) :: i
    if (i > 1) then
      before = i - 1
    else if (i == 1) then
      before = 1
    else
      before = 2
    end if
  end function

  pure logical function inside(i, n)
    integer, intent(in) :: i, n
    inside = .false.
    if (i <= 1) return
    inside = i < n
  end function

  pure double precision function sq(x)
    double precision, intent(in) :: x
    sq = x * x
  end function
end module

program helpers
  use indices
  implicit none
  double precision :: a(169), b(169), u(13, 13)
  integer :: i, j, n, step
  n = 13
  a = [(1d0 / (i + 2), i = 1, 169)]
  b = [(1d0 / (i + 5), i = 1, 169)]
  u = reshape(a, [13, 13])
  do i = 1, n ! threads, idx(j, i, n)
    do j = 1, n
      a(idx(j, i, n)) = a(idx(j, i, n)) + sq(b(idx(i, j, n)))
    end do
  end do
  do j = 1, n ! threads, idx(n=n, j=j, i=i)
    do i = 1, n
      b(idx(n=n, j=j, i=i)) = b(idx(i, j, n)) + a(long(j, i, n, n)) / 3
    end do
  end do
  do j = 1, n ! threads, shared(i, j)
    do i = 1, n
      a(shared(i, j)) = a(shared(i, j)) * 0.7d0
    end do
  end do
  do j = 1, n ! threads, idx(i + 1, j, n)
    do i = 1, n
      if (inside(i, n)) a(idx(i, j, n)) = (a(idx(before(i), j, n)) + a(idx(i + 1, j, n))) / 3
    end do
  end do
  do j = 2, n ! tiled, around(i, j)
    do i = 2, n
      u(i, j) = around(i, j) / 2
    end do
  end do
  do j = 1, n ! modelled
    do i = 1, n
      a(hidden(i, j)) = a(hidden(j, i)) / 2 + b(i)
    end do
  end do
  do j = 1, 2 ! function-reads
    step = j
    a(stepped(j)) = 1
  end do
  do j = 2, n ! threads
    u(:, j) = u(:, j) + first(j)
  end do
  print '(3z17)', (a(i), b(i), u(mod(i, 13) + 1, (i - 1) / 13 + 1), i = 1, 169)
contains
  double precision function around(i, j)
    integer :: i, j
    real :: left
    left = real(u(i - 1, j))
    around = sqrt(sq(dble(left)) + sq(u(i, j - 1)))
  end function

  pure double precision function first(j)
    integer, intent(in) :: j
    first = u(1, j)
  end function

  pure integer function stepped(i)
    integer, intent(in) :: i
    stepped = i + step
  end function
end program
