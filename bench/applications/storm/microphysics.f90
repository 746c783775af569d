! Warm rain after Kessler, one column at a time. Advection leaves small negative amounts of water.
! They take no part in the rates and are not clipped, so that the total is conserved.
module microphysics
  use constants
  use grid
  implicit none
  private
  public :: step_microphysics

  real(dp), parameter :: conversion_rate = 0.001_dp, conversion_threshold = 0.001_dp
  real(dp), parameter :: collection_rate = 2.2_dp

contains

  ! Rainfall is what has reached the ground, in kg / m^2.
  subroutine step_microphysics(state, rainfall)
    real(dp), intent(inout) :: state(1 - halo:nx + halo, 1 - halo:nz + halo, fields)
    real(dp), intent(inout) :: rainfall(nx)
    real(dp), dimension(nz) :: rho, theta, p, exner, qv, qc, qr
    integer :: i

    do i = 1, nx
      rho = state(i, 1:nz, air)
      theta = state(i, 1:nz, heat) / rho
      qv = state(i, 1:nz, vapour) / rho
      qc = state(i, 1:nz, cloud) / rho
      qr = state(i, 1:nz, rain) / rho
      p = pressure_of(state(i, 1:nz, heat))
      exner = exner_of(p)

      call fall(rho, qr, rainfall(i))
      call form_rain(qc, qr)
      call change_phase(rho, p, exner, theta, qv, qc, qr)

      state(i, 1:nz, heat) = rho * theta
      state(i, 1:nz, vapour) = rho * qv
      state(i, 1:nz, cloud) = rho * qc
      state(i, 1:nz, rain) = rho * qr
    end do
    call fill_halos(state)
  end subroutine step_microphysics

  ! Drops are far slower than sound, so one upwind step is stable.
  subroutine fall(rho, qr, rainfall)
    real(dp), intent(in) :: rho(:)
    real(dp), intent(inout) :: qr(:), rainfall
    real(dp) :: flux(size(rho) + 1)
    integer :: top

    top = size(rho)
    flux = 0.0_dp
    where (qr > 0.0_dp)
      flux(1:top) = rho * qr * 36.34_dp * (0.001_dp * rho * qr)**0.1364_dp * sqrt(rho(1) / rho)
    end where
    qr = qr + dt * (flux(2:top + 1) - flux(1:top)) / (rho * dz)
    rainfall = rainfall + dt * flux(1)
  end subroutine fall

  ! Dense cloud turns into rain, and rain sweeps up the droplets in its way.
  subroutine form_rain(qc, qr)
    real(dp), intent(inout) :: qc(:), qr(:)
    real(dp) :: gain(size(qc))

    gain = conversion_rate * max(qc - conversion_threshold, 0.0_dp)
    where (qc > 0.0_dp .and. qr > 0.0_dp) gain = gain + collection_rate * qc * qr**0.875_dp
    gain = min(dt * gain, max(qc, 0.0_dp))
    qc = qc - gain
    qr = qr + gain
  end subroutine form_rain

  ! Cloud condenses or evaporates at once, up to saturation. Rain evaporates slowly in dry air.
  subroutine change_phase(rho, p, exner, theta, qv, qc, qr)
    real(dp), intent(in) :: rho(:), p(:), exner(:)
    real(dp), intent(inout) :: theta(:), qv(:), qc(:), qr(:)
    real(dp), dimension(size(rho)) :: temperature, qs, surplus, condensed, evaporated
    real(dp) :: content, ventilation, rate
    integer :: k

    temperature = theta * exner
    qs = saturation(p, temperature)
    surplus = (qv - qs) &
              / (1.0_dp + qs * 4093.0_dp * latent_heat / (cp * (temperature - 36.0_dp)**2))
    condensed = max(surplus, -max(qc, 0.0_dp))

    do k = 1, size(rho)
      if (qr(k) > 0.0_dp .and. surplus(k) < condensed(k)) then
        content = 0.001_dp * rho(k) * qr(k)
        ventilation = 1.6_dp + 124.9_dp * content**0.2046_dp
        rate = (1.0_dp - qv(k) / qs(k)) * ventilation * content**0.525_dp &
               / (0.001_dp * rho(k) * (5.4e5_dp + 2.55e8_dp / (p(k) * qs(k))))
        evaporated(k) = min(dt * rate, qr(k), condensed(k) - surplus(k))
      else
        evaporated(k) = 0.0_dp
      end if
    end do

    theta = theta + latent_heat / (cp * exner) * (condensed - evaporated)
    qv = qv - condensed + evaporated
    qc = qc + condensed
    qr = qr - evaporated
  end subroutine change_phase

end module microphysics
