! A shock strikes a bubble of heavy gas in a closed tube. Euler's equations are solved on a
! staggered mesh, by a Lagrangian step and a remap.
! Usage: shock [ROWS [STEPS]]
program shock
  use, intrinsic :: iso_fortran_env, only: error_unit, int64
  use mesh
  use lagrange
  use remap
  use summary
  implicit none

  integer, parameter :: report_every = 25
  type(state) :: s
  type(totals) :: before, now
  real(dp) :: time, dt
  integer :: rows, steps, step
  integer(int64) :: started, ended, rate
  logical :: good

  rows = argument(1, 200)
  steps = argument(2, 200)
  if (command_argument_count() > 2 .or. rows < 16 .or. steps < 1) then
    write (error_unit, "(a)") "usage: shock [ROWS [STEPS]], with at least 16 rows"
    stop 2
  end if

  call system_clock(started, rate)
  call set_up(s, rows)
  print "(a, i0, a, i0, a, i0, a)", "shock: ", s%nx, " by ", s%ny, " cells, ", steps, " steps"
  before = integrate(s)

  time = 0.0_dp
  do step = 1, steps
    call lagrangian_step(s, dt)
    ! Taking the axes in turn cancels the error of splitting them.
    if (mod(step, 2) == 1) then
      call remap_x(s)
      call remap_y(s)
    else
      call remap_y(s)
      call remap_x(s)
    end if
    time = time + dt
    if (mod(step, report_every) == 0 .or. step == steps) then
      now = integrate(s)
      print "(a, i5, 3(a, es17.10))", "step", step, "  t", time, "  internal", now%internal, &
        "  kinetic", now%kinetic
    end if
  end do

  print "(a, es17.10)", "mass", now%mass, "bubble position", now%bubble_x, "mixing", now%mixing
  good = .true.
  call check("mass is conserved", abs(now%mass / before%mass - 1.0_dp) < 1.0e-10_dp)
  call check("the bubble keeps its mass", &
             abs(now%bubble_mass / before%bubble_mass - 1.0_dp) < 1.0e-10_dp)
  ! The remap conserves momentum, and so loses a little kinetic energy.
  call check("energy is conserved within 1%", &
             abs((now%internal + now%kinetic) / before%internal - 1.0_dp) < 0.01_dp)
  call check("density and energy are positive", &
             all(s%density(1:s%nx, 1:s%ny) > 0.0_dp .and. s%energy(1:s%nx, 1:s%ny) > 0.0_dp))
  call system_clock(ended)
  print "(a, f9.3)", "elapsed seconds ", real(ended - started, dp) / real(rate, dp)
  if (.not. good) stop 1

contains

  ! A whole number from the command line, or 0 if it is none.
  integer function argument(position, default)
    integer, intent(in) :: position, default
    character(len=32) :: text
    integer :: status

    argument = default
    if (command_argument_count() < position) return
    call get_command_argument(position, text)
    read (text, *, iostat=status) argument
    if (status /= 0) argument = 0
  end function argument

  subroutine check(what, holds)
    character(len=*), intent(in) :: what
    logical, intent(in) :: holds

    print "(4a)", "check ", what, ": ", merge("passed", "FAILED", holds)
    good = good .and. holds
  end subroutine check

end program shock
