! Heat conduction in a block whose faces are held at fixed temperatures, by explicit steps.
! Usage: heat [CELLS [STEPS]]
program heat
  implicit none
  double precision, parameter :: cx = 0.12d0, cy = 0.10d0, cz = 0.08d0
  double precision, allocatable :: t(:, :, :), tnew(:, :, :)
  integer :: nx, ny, nz, nsteps, i, j, k, it

  nx = argument(1, 180)
  nsteps = argument(2, 300)
  ny = nx - nx / 10
  nz = nx - nx / 6
  allocate (t(nx, ny, nz), tnew(nx, ny, nz))

  do k = 1, nz
    do j = 1, ny
      do i = 1, nx
        t(i, j, k) = 280.0d0 + 10.0d0 * mod(i / 7 + j / 5 + k / 3, 9)
      end do
    end do
  end do
  tnew = t

  ! Two steps to a turn, so that the buffers need no copy.
  do it = 1, nsteps / 2
    do k = 2, nz - 1
      do j = 2, ny - 1
        do i = 2, nx - 1
          tnew(i, j, k) = (1.0d0 - 2.0d0 * (cx + cy + cz)) * t(i, j, k) &
                          + cx * (t(i - 1, j, k) + t(i + 1, j, k)) &
                          + cy * (t(i, j - 1, k) + t(i, j + 1, k)) &
                          + cz * (t(i, j, k - 1) + t(i, j, k + 1))
        end do
      end do
    end do
    do k = 2, nz - 1
      do j = 2, ny - 1
        do i = 2, nx - 1
          t(i, j, k) = (1.0d0 - 2.0d0 * (cx + cy + cz)) * tnew(i, j, k) &
                       + cx * (tnew(i - 1, j, k) + tnew(i + 1, j, k)) &
                       + cy * (tnew(i, j - 1, k) + tnew(i, j + 1, k)) &
                       + cz * (tnew(i, j, k - 1) + tnew(i, j, k + 1))
        end do
      end do
    end do
  end do

  write (*, '(a, es20.12)') 'mean temperature', sum(t) / size(t)
  write (*, '(a, es20.12)') 'near a corner   ', t(3, 3, 3)
  write (*, '(a, es20.12)') 'at the centre   ', t(nx / 2, ny / 2, nz / 2)
contains
  integer function argument(position, fallback)
    integer, intent(in) :: position, fallback
    character(20) :: text

    argument = fallback
    if (command_argument_count() < position) return
    call get_command_argument(position, text)
    read (text, *) argument
  end function argument
end program heat
