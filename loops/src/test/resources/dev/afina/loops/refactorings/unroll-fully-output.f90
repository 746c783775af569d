subroutine example
  integer :: i
  do i = 0, 1
    print *, 1.0/i
  end do
end subroutine
