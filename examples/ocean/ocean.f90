! A warm patch spreads through a box of water. Usage: ocean [STEPS]
program ocean
  use physics
  implicit none
  integer, parameter :: nx = 66, ny = 50
  real(8), allocatable :: a(:, :, :), b(:, :, :)
  integer :: i, j, k, step, steps
  character(20) :: argument

  steps = 400
  if (command_argument_count() > 0) then
    call get_command_argument(1, argument)
    read (argument, *) steps
  end if

  allocate (a(nx, ny, levels))
  do k = 1, levels
    do j = 1, ny
      do i = 1, nx
        a(i, j, k) = 4 + 2000d0 / (100 + (i - 30)**2 + (j - 20)**2 + 4 * k**2)
      end do
    end do
  end do
  b = a

  do step = 1, steps
    call diffuse(nx, ny, a, b)
    call mix(nx, ny, b)
    call diffuse(nx, ny, b, a)
    call mix(nx, ny, a)
  end do
  print '(a, f16.12)', 'mean   ', sum(a) / size(a)
  print '(a, f16.12)', 'warmest', maxval(a)
end program
