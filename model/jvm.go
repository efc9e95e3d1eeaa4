package model

import (
	"regexp"
	"strings"
)

// JVMFlags is what the model needs of a task's JVM flags. It keeps none of their
// text, which may hold secrets. Sizes are in MiB, and 0 where not given.
type JVMFlags struct {
	MaxHeapMB     int
	InitialHeapMB int
	YoungMB       int
	Others        bool // there are flags besides -Xmx
}

var sizeFlag = regexp.MustCompile(`^(-Xmx|-Xms|-Xmn|-XX:(?:InitialHeapSize|NewSize|MaxNewSize)=)(\d{1,15}[kmgKMG]?)$`)

// ParseJVMFlags reads the sizes from JVM flags. The last -Xmx wins.
func ParseJVMFlags(text string) (flags JVMFlags) {
	for flag := range strings.FieldsSeq(text) {
		flags.Others = flags.Others || !strings.HasPrefix(flag, "-Xmx")
		m := sizeFlag.FindStringSubmatch(flag)
		if m == nil {
			continue
		}
		bytes, _ := ParseSize(m[2], 1) // the pattern admits only sizes
		switch mb := int(bytes / MiB); m[1] {
		case "-Xmx":
			flags.MaxHeapMB = mb
		case "-Xms", "-XX:InitialHeapSize=":
			flags.InitialHeapMB = mb
		default:
			flags.YoungMB = max(flags.YoungMB, mb)
		}
	}
	return flags
}
