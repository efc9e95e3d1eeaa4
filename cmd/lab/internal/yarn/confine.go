package yarn

import (
	"context"
	"os"
	"os/exec"
	"strconv"
)

const confinedMark = "SPILLWAY_LAB_CONFINED"

// InUse is the exit status of a confined command whose home another has.
const InUse = 75

// Confined reports whether this process was started by [Home.Confine].
func Confined() bool { return os.Getenv(confinedMark) != "" }

// Confine returns a command that runs a program in Linux namespaces of its own.
//
// Its network has only loopback. No setting could achieve that, as the shuffle service and
// every application master listen on all interfaces. And the kernel ends each process in
// there when the program ends or its caller dies, so no daemon or container is left behind.
func (h Home) Confine(ctx context.Context, program string, args ...string) *exec.Cmd {
	// The shell stays as the first process, to collect those that containers orphan.
	const init = `hostname localhost && ip link set lo up && "$@"; exit`
	cmd := exec.CommandContext(ctx, "setpriv", append([]string{
		"--pdeathsig", "KILL",
		"flock", "--no-fork", "--nonblock", "--conflict-exit-code", strconv.Itoa(InUse), string(h),
		"unshare", "--map-root-user", "--net", "--uts", "--pid", "--mount-proc", "--kill-child",
		"sh", "-c", init, "lab", program,
	}, args...)...)
	cmd.Env = append(os.Environ(), confinedMark+"=1", "PATH="+os.Getenv("PATH")+":/usr/sbin:/sbin")
	return cmd
}
