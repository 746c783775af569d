! Maxwell's equations in a metal box, by Yee's finite differences in the time domain.
! Usage: fdtd [CELLS [STEPS]]
module yee
  implicit none
  integer, parameter :: wp = kind(1.0d0)

  type :: cavity
    integer :: nx, ny, nz
    real(wp), allocatable, dimension(:, :, :) :: ex, ey, ez, hx, hy, hz
  end type cavity
contains
  subroutine create(box, nx, ny, nz)
    type(cavity), intent(out) :: box
    integer, intent(in) :: nx, ny, nz
    integer :: i, j, k

    box%nx = nx
    box%ny = ny
    box%nz = nz
    allocate (box%ex(0:nx, 0:ny, 0:nz), source=0.0_wp)
    allocate (box%ey, box%ez, box%hx, box%hy, box%hz, source=box%ex)

    ! A pulse in the middle.
    do k = 1, nz - 1
      do j = 1, ny - 1
        do i = 1, nx - 1
          box%ez(i, j, k) = 1.0_wp / (1.0_wp + 0.02_wp * ((i - nx / 2)**2 + (j - ny / 2)**2 + (k - nz / 2)**2))
        end do
      end do
    end do
  end subroutine create

  subroutine advance(box, courant, nsteps)
    type(cavity), intent(inout) :: box
    real(wp), intent(in) :: courant
    integer, intent(in) :: nsteps
    integer :: step, i, j, k

    do step = 1, nsteps
      do k = 0, box%nz - 1
        do j = 0, box%ny - 1
          do i = 0, box%nx - 1
            box%hx(i, j, k) = box%hx(i, j, k) + courant * (box%ey(i, j, k + 1) - box%ey(i, j, k) &
                                                           - box%ez(i, j + 1, k) + box%ez(i, j, k))
            box%hy(i, j, k) = box%hy(i, j, k) + courant * (box%ez(i + 1, j, k) - box%ez(i, j, k) &
                                                           - box%ex(i, j, k + 1) + box%ex(i, j, k))
            box%hz(i, j, k) = box%hz(i, j, k) + courant * (box%ex(i, j + 1, k) - box%ex(i, j, k) &
                                                           - box%ey(i + 1, j, k) + box%ey(i, j, k))
          end do
        end do
      end do
      do k = 1, box%nz - 1
        do j = 1, box%ny - 1
          do i = 1, box%nx - 1
            box%ex(i, j, k) = box%ex(i, j, k) + courant * (box%hz(i, j, k) - box%hz(i, j - 1, k) &
                                                           - box%hy(i, j, k) + box%hy(i, j, k - 1))
            box%ey(i, j, k) = box%ey(i, j, k) + courant * (box%hx(i, j, k) - box%hx(i, j, k - 1) &
                                                           - box%hz(i, j, k) + box%hz(i - 1, j, k))
            box%ez(i, j, k) = box%ez(i, j, k) + courant * (box%hy(i, j, k) - box%hy(i - 1, j, k) &
                                                           - box%hx(i, j, k) + box%hx(i, j - 1, k))
          end do
        end do
      end do
    end do
  end subroutine advance
end module yee

program fdtd
  use yee
  implicit none
  type(cavity) :: box
  integer :: n

  n = argument(1, 130)
  call create(box, n, n - n / 13, n - 2 * n / 13)
  call advance(box, 0.5_wp, argument(2, 140))

  print '(a, es20.12)', 'electric energy', 0.5_wp * (sum(box%ex**2) + sum(box%ey**2) + sum(box%ez**2))
  print '(a, es20.12)', 'magnetic energy', 0.5_wp * (sum(box%hx**2) + sum(box%hy**2) + sum(box%hz**2))
contains
  integer function argument(position, fallback)
    integer, intent(in) :: position, fallback
    character(20) :: text

    argument = fallback
    if (command_argument_count() < position) return
    call get_command_argument(position, text)
    read (text, *) argument
  end function argument
end program fdtd
