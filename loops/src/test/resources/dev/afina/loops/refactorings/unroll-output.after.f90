subroutine example(first, last)
  implicit none
  integer :: first, last, i
  integer :: i_rest
  if (first <= last) then
    i_rest = int(int(last, 8) + 2 - mod(int(last, 8) - first + 2, 4_8))
    do i = first, i_rest - 1, 4
      print *, i, 10 - i
      print *, i + 2, 10 - (i + 2)
    end do
    do i = i_rest, last, 2
      print *, i, 10 - i
    end do
  end if
end subroutine
