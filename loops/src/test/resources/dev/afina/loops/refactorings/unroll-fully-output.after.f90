subroutine example
  integer :: i
  i = 0
  print *, 1.0/i
  i = 1
  print *, 1.0/i
end subroutine
