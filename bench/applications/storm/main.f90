! A warm, moist bubble rises and begins to rain, in a slice of a compressible atmosphere.
! Usage: storm [COLUMNS [LEVELS [STEPS]]]
program storm
  use, intrinsic :: iso_fortran_env, only: error_unit, int64
  use constants
  use grid
  use sounding
  use dynamics
  use microphysics
  use budgets
  implicit none

  integer, parameter :: report_every = 100
  real(dp), allocatable :: state(:, :, :), rainfall(:)
  type(budget) :: before, now
  integer :: columns, levels, steps, step
  integer(int64) :: started, ended, rate
  logical :: good

  columns = argument(1, 160)
  levels = argument(2, 48)
  steps = argument(3, 500)
  if (command_argument_count() > 3 .or. min(columns, levels) < 12 .or. steps < 1) then
    write (error_unit, "(a)") "usage: storm [COLUMNS [LEVELS [STEPS]]], with 12 by 12 cells or more"
    stop 2
  end if
  print "(a, i0, a, i0, a, i0, a)", "storm: ", columns, " by ", levels, " cells, ", steps, " steps"

  call system_clock(started, rate)
  call set_up_grid(columns, levels)
  allocate (state(1 - halo:nx + halo, 1 - halo:nz + halo, fields), rainfall(nx))
  call initialize(state)
  rainfall = 0.0_dp
  before = take_budget(state, rainfall)

  do step = 1, steps
    call step_dynamics(state)
    call step_microphysics(state, rainfall)
    if (mod(step, report_every) == 0 .or. step == steps) then
      now = take_budget(state, rainfall)
      print "(a, i5, 3(a, es17.10))", "step", step, "  updraught", now%updraught, &
        "  cloud", now%cloud_water, "  rain", now%rain_water
    end if
  end do

  print "(a, es17.10)", "dry air", now%dry_air, "water", now%water, "warmest", now%warmest
  good = .true.
  call check("dry air is conserved", abs(now%dry_air / before%dry_air - 1.0_dp) < 1.0e-10_dp)
  call check("water is conserved", abs(now%water / before%water - 1.0_dp) < 1.0e-10_dp)
  call check("momentum is conserved", abs(now%momentum / before%momentum - 1.0_dp) < 1.0e-10_dp)
  call check("the bubble rises and rains", now%updraught > 0.0_dp .and. now%rain_water > 0.0_dp)
  deallocate (state, rainfall)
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

end program storm
