! Reads its size from a file, writes a file, and prints its own time with few digits.
program main
  use kernels
  implicit none
  interface
    double precision function seed(i, j) bind(c)
      integer, value :: i, j
    end function
  end interface
  double precision, allocatable :: a(:, :), b(:, :), c(:, :)
  double precision :: started, ended
  character(200) :: path
  integer :: n, i, j

  call get_command_argument(1, path)
  open (10, file=path, status='old')
  read (10, *) n
  allocate (a(n, n), b(n, n), c(n, n))
  do j = 1, n
    do i = 1, n
      a(i, j) = seed(i, j)
      b(i, j) = seed(j, i + 1)
      c(i, j) = 0
    end do
  end do
  call cpu_time(started)
  call multiply(n, a, b, c)
  call cpu_time(ended)
  print '(a, f6.1, a, f8.1, a, es14.6)', 'seconds', ended - started, ' GFLOP/s', &
    2d-9 * n**3 / (ended - started), ' sum', sum(c)
  open (11, file='written.txt')
  write (11, *) n
end program
