! Balances a table of flows between sectors to given totals, by scaling rows and columns in turn.
! Usage: balance [SECTORS [ITERATIONS]]
module economy
  implicit none
  private
  public :: rk, n, flow, price, activity, supply, demand, setup, iterate

  integer, parameter :: rk = selected_real_kind(12, 100)
  integer :: n
  real(rk), allocatable :: flow(:, :)
  real(rk), allocatable, dimension(:) :: price, activity, supply, demand, sold, spent
contains
  subroutine setup(sectors)
    integer, intent(in) :: sectors
    integer :: i, j

    n = sectors
    allocate (flow(n, n), price(n), activity(n), supply(n), demand(n), sold(n), spent(n))
    do j = 1, n
      do i = 1, n
        flow(i, j) = (1 + mod(3 * i + 5 * j, 17)) / (1.0_rk + abs(i - j))
      end do
      price(j) = 1.0_rk + 0.1_rk * mod(j, 7)
      activity(j) = 2.0_rk - 0.2_rk * mod(j, 5)
      supply(j) = 100.0_rk + mod(j, 13)
      demand(j) = 100.0_rk + mod(j, 11)
    end do
    demand = demand * (sum(price * supply) / sum(activity * demand))
  end subroutine setup

  subroutine iterate(niter)
    integer, intent(in) :: niter
    integer :: iter, i, j

    do iter = 1, niter
      ! sold = flow activity
      sold = 0.0_rk
      do j = 1, n
        do i = 1, n
          sold(i) = sold(i) + flow(i, j) * activity(j)
        end do
      end do

      do i = 1, n
        sold(i) = supply(i) / sold(i)
      end do
      do j = 1, n
        do i = 1, n
          flow(i, j) = flow(i, j) * sold(i)
        end do
      end do

      ! spent = flow^T price
      do j = 1, n
        spent(j) = 0.0_rk
        do i = 1, n
          spent(j) = spent(j) + flow(i, j) * price(i)
        end do
      end do

      do j = 1, n
        do i = 1, n
          flow(i, j) = flow(i, j) * (demand(j) / spent(j))
        end do
      end do
    end do
  end subroutine iterate
end module economy

program balance
  use economy
  implicit none

  call setup(argument(1, 3000))
  call iterate(argument(2, 70))

  print '(a, es20.12)', 'total flow  ', sum(flow)
  print '(a, es20.12)', 'first row   ', sum(flow(1, :))
  print '(a, es20.12)', 'last element', flow(n, n)
contains
  integer function argument(position, fallback)
    integer, intent(in) :: position, fallback
    character(20) :: text

    argument = fallback
    if (command_argument_count() < position) return
    call get_command_argument(position, text)
    read (text, *) argument
  end function argument
end program balance
