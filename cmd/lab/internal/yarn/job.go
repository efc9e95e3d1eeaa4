package yarn

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Output is the HDFS folder that a job must write to. It is deleted after each.
const Output = "/output"

// A Job is what a user holds of one run, without this machine's paths.
type Job struct {
	ID                     string
	Succeeded              bool
	Console, History, Conf []byte // the last two are empty if the application master died
}

var submitted = regexp.MustCompile(`Running job: (job_\d+_\d+)`)

// Run runs a command line that submits one job, and returns when the cluster is idle again.
// A job that dies is no error.
func (c *Cluster) Run(ctx context.Context, commandLine string) (*Job, error) {
	console, err := c.Shell(ctx, commandLine).CombinedOutput()
	id := submitted.FindSubmatch(console)
	if ctx.Err() != nil || id == nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s submitted no job:\n%s", commandLine, tail(console)))
	}
	job := &Job{ID: string(id[1]), Succeeded: err == nil, Console: c.scrub(console)}
	if err := c.await(ctx, "HDFS", func() bool {
		return call(ctx, http.MethodDelete, nameNode+"/webhdfs/v1"+Output+"?op=DELETE&recursive=true", &struct{}{})
	}); err != nil {
		return nil, err
	}
	// The server moves a job's files to its done folder once it has been asked for the job.
	if call(ctx, http.MethodGet, HistoryServer+"/ws/v1/history/mapreduce/jobs/"+job.ID, &struct{}{}) {
		if err := c.await(ctx, "the history of "+job.ID, func() bool { return c.readHistory(ctx, job) }); err != nil {
			return nil, err
		}
	}
	return job, c.awaitIdle(ctx)
}

// readHistory reports whether the done folder has both of a job's files.
func (c *Cluster) readHistory(ctx context.Context, job *Job) bool {
	const byDateAndSerial = "/*/*/*/*/"
	_ = c.Do(ctx, `hadoop fs -get -f "$1" "$2"`, doneDir+byDateAndSerial+job.ID+"[-_]*", c.TempDir()) // judged below
	read := func(pattern string) []byte {
		found, _ := fs.Glob(os.DirFS(c.TempDir()), job.ID+pattern)
		if len(found) == 0 {
			return nil
		}
		data, _ := os.ReadFile(filepath.Join(c.TempDir(), found[0]))
		return c.scrub(data)
	}
	job.History, job.Conf = read("-*.jhist"), read("_conf.xml")
	return job.History != nil && job.Conf != nil
}

// scrub replaces this machine's folders. It keeps their lengths, which a binary history states.
func (c *Cluster) scrub(data []byte) []byte {
	java8Home := cmp.Or(c.java8Home, c.javaHome)
	folders := [...]struct{ folder, as string }{{string(c.Home), "/lab"}, {c.javaHome, "/jdk"}, {java8Home, "/jdk"}}
	for _, r := range folders {
		folder := filepath.Clean(r.folder)
		padded := r.as + strings.Repeat("_", len(folder))
		data = bytes.ReplaceAll(data, []byte(folder), []byte(padded[:len(folder)]))
	}
	return data
}
