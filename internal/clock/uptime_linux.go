package clock

import "golang.org/x/sys/unix"

const countsSleep = unix.CLOCK_BOOTTIME
