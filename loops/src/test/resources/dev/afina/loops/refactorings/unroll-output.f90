subroutine example(first, last)
  implicit none
  integer :: first, last, i
  do i = first, last, 2
    print *, i, 10 - i
  end do
end subroutine
