! A scalar is read before it is assigned, so it links each iteration to the one before.
program sticky
  implicit none
  real(8) :: signal(11, 14), previous, current
  integer :: channel, tick
  signal = reshape([(sin(1d0 * tick), tick = 1, 154)], shape(signal))
  previous = 2
  do channel = 1, 11 ! expect: either
    do tick = 1, 14
      current = signal(channel, tick)
      signal(channel, tick) = current - previous
      if (current < 0) previous = current
    end do
  end do
  print '(4z17)', signal, previous
end program
