package rig

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// ErrOutOfMemory is the outcome of a job that does not fit its heap.
var ErrOutOfMemory = errors.New("java.lang.OutOfMemoryError")

// jdk runs one of the JDK's tools, from JAVA_HOME or else from the PATH.
func jdk(ctx context.Context, tool string, args ...string) error {
	path := tool
	if home := os.Getenv("JAVA_HOME"); home != "" {
		path = filepath.Join(home, "bin", tool)
	}
	log, err := exec.CommandContext(ctx, path, args...).CombinedOutput()
	var exit *exec.ExitError
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case !errors.As(err, &exit):
		return fmt.Errorf("the lab needs JDK 17: %w", err)
	case bytes.Contains(log, []byte(ErrOutOfMemory.Error())):
		return ErrOutOfMemory
	}
	const shownBytes = 4000
	return fmt.Errorf("%s: %w\n%s", tool, err, bytes.TrimSpace(log[max(0, len(log)-shownBytes):]))
}

func joinPaths(paths []string) string { return strings.Join(paths, string(os.PathListSeparator)) }
