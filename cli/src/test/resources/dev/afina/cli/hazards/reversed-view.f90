! Two pointers see one array, the second of them backwards.
program views
  implicit none
  real(8), pointer :: front(:, :), back(:, :)
  integer :: x, y
  allocate (front(11, 13))
  front = reshape([(sin(1d0 * x), x = 1, 143)], shape(front))
  back => front(11:1:-1, 13:1:-1)
  do x = 1, 11 ! expect: either
    do y = 1, 13
      front(x, y) = front(x, y) / 3 - back(x, y)
    end do
  end do
  print '(4z17)', front
end program
