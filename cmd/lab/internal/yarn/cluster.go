// Package yarn runs HDFS, YARN and the history server on one machine.
//
// [Home.Fetch] downloads Hadoop. [Start] then brings a cluster up, inside the namespaces
// that [Home.Confine] makes, and [Cluster.Run] submits a job from a shell, as a user does.
package yarn

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"
)

// stateDir holds all of a running cluster, and is emptied for the next.
const stateDir = "spillway-cluster"

// A Cluster is a running Hadoop. It ends with the process that started it.
type Cluster struct {
	Home                Home
	javaHome, java8Home string
	shape               Shape
	yarn                []*daemon // those that a new shape restarts
	others              []*daemon
}

type daemon struct {
	*exec.Cmd
	log   string
	ended chan struct{}
}

func (c *Cluster) path(parts ...string) string { return c.Home.path(stateDir, filepath.Join(parts...)) }

// TempDir returns a folder that goes when the cluster does.
func (c *Cluster) TempDir() string { return c.path("tmp") }

// Start brings up an empty cluster, with the jar of some Java sources on its class path.
func Start(ctx context.Context, home Home, shape Shape, sources fs.FS) (*Cluster, error) {
	if !Confined() {
		return nil, errors.New("a cluster may only start in the lab's own namespaces")
	}
	javac, err := exec.LookPath("javac")
	if err == nil {
		javac, err = filepath.EvalSymlinks(javac)
	}
	if err != nil {
		return nil, fmt.Errorf("the lab needs JDK 17: %w", err)
	}
	c := &Cluster{Home: home, javaHome: filepath.Dir(filepath.Dir(javac)), java8Home: os.Getenv("JAVA8_HOME")}
	if err := errors.Join(
		os.RemoveAll(c.path()), os.MkdirAll(c.path("bin"), 0o755), os.Mkdir(c.TempDir(), 0o755),
		os.WriteFile(c.path("bin", "hadoop"), []byte(launcher), 0o755), c.configure(shape),
		home.compile(ctx, sources, c.path("lab.jar")),
	); err != nil {
		return nil, err
	}
	const hdfs = "org.apache.hadoop.hdfs.server."
	if err := c.Do(ctx, "hadoop "+hdfs+"namenode.NameNode -format"); err != nil {
		return nil, err
	}
	for name, main := range map[string]string{
		"namenode": hdfs + "namenode.NameNode", "datanode": hdfs + "datanode.DataNode",
		"historyserver": "org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer",
	} {
		if err := c.launch(ctx, &c.others, name, "hadoop", main); err != nil {
			return nil, err
		}
	}
	if err := c.Reshape(ctx, shape); err != nil {
		return nil, err
	}
	return c, c.await(ctx, "HDFS and the history server", func() bool {
		var state struct {
			Beans []struct{ NumLiveDataNodes int }
		}
		return call(ctx, http.MethodGet, nameNode+"/jmx?qry=Hadoop:service=NameNode,name=FSNamesystemState", &state) &&
			len(state.Beans) > 0 && state.Beans[0].NumLiveDataNodes > 0 &&
			call(ctx, http.MethodGet, HistoryServer+"/ws/v1/history/info", &struct{}{})
	})
}

// Reshape restarts YARN on other nodes, unless it has that shape.
func (c *Cluster) Reshape(ctx context.Context, shape Shape) error {
	if shape == c.shape {
		return nil
	}
	if shape.Java8 && c.java8Home == "" {
		return errors.New("this job runs on Java 8; set JAVA8_HOME to such a JDK")
	}
	stop(c.yarn)
	c.shape, c.yarn = shape, nil
	const yarn = "org.apache.hadoop.yarn.server."
	if err := errors.Join(c.configure(shape),
		c.launch(ctx, &c.yarn, "resourcemanager", "hadoop", yarn+"resourcemanager.ResourceManager")); err != nil {
		return err
	}
	for node := range shape.Nodes {
		command := append([]string{"hadoop", yarn + "nodemanager.NodeManager"}, c.nodeOptions(node)...)
		if shape.OneCoreEach { // its containers inherit the core
			command = append([]string{"taskset", "--cpu-list", strconv.Itoa(node)}, command...)
		}
		if err := c.launch(ctx, &c.yarn, "nodemanager"+strconv.Itoa(node), command...); err != nil {
			return err
		}
	}
	return c.awaitIdle(ctx)
}

// Stop ends the daemons and deletes the cluster's data.
func (c *Cluster) Stop() error {
	stop(append(c.yarn, c.others...))
	return os.RemoveAll(c.path())
}

func stop(daemons []*daemon) {
	for _, d := range daemons {
		_ = d.Process.Kill() // it may have ended by itself
		<-d.ended
	}
}

func (c *Cluster) launch(ctx context.Context, into *[]*daemon, name string, command ...string) error {
	d := &daemon{c.Shell(ctx, `exec "$@"`, command...), c.path(name + ".log"), make(chan struct{})}
	log, err := os.Create(d.log)
	if err != nil {
		return err
	}
	defer log.Close()
	d.Stdout, d.Stderr = log, log
	if err := d.Start(); err != nil {
		return err
	}
	go func() {
		_ = d.Wait() // await reports it, with its log
		close(d.ended)
	}()
	*into = append(*into, d)
	return nil
}

// Shell returns a command that runs a script with the cluster's `hadoop` on its PATH.
func (c *Cluster) Shell(ctx context.Context, script string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", script, "lab"}, args...)...)
	javaHome, opens := c.javaHome, "--add-opens java.base/java.lang=ALL-UNNAMED"
	if c.shape.Java8 {
		javaHome, opens = c.java8Home, ""
	}
	cmd.Env = []string{
		"PATH=" + c.path("bin") + ":" + os.Getenv("PATH"), "JAVA_HOME=" + javaHome, "JAVA_OPENS=" + opens,
		"HADOOP_USER_NAME=lab",
		"HADOOP_HOME=" + c.path(), "HADOOP_CONF_DIR=" + c.path("conf"), "HADOOP_JARS=" + c.Home.jars(),
		"EXAMPLES_JAR=" + c.Home.Jar("mapreduce-examples"), "STREAMING_JAR=" + c.Home.Jar("streaming"),
		"LAB_JAR=" + c.path("lab.jar"),
		"MALLOC_ARENA_MAX=4", // as Hadoop's own scripts set it
	}
	return cmd
}

// Do runs a script that must succeed.
func (c *Cluster) Do(ctx context.Context, script string, args ...string) error {
	if log, err := c.Shell(ctx, script, args...).CombinedOutput(); err != nil {
		return errors.Join(ctx.Err(), fmt.Errorf("%s: %w\n%s", script, err, tail(log)))
	}
	return nil
}

// awaitIdle waits until every node is up and holds no container.
func (c *Cluster) awaitIdle(ctx context.Context) error {
	return c.await(ctx, "idle nodes", func() bool {
		var reply struct {
			ClusterMetrics struct{ ActiveNodes, AllocatedMB int }
		}
		return call(ctx, http.MethodGet, resourceManager+"/ws/v1/cluster/metrics", &reply) &&
			reply.ClusterMetrics.ActiveNodes == c.shape.Nodes && reply.ClusterMetrics.AllocatedMB == 0
	})
}

func (c *Cluster) await(ctx context.Context, what string, ready func() bool) error {
	const patience, pause = 3 * time.Minute, 250 * time.Millisecond
	for deadline := time.Now().Add(patience); !ready(); time.Sleep(pause) {
		for _, d := range append(c.yarn, c.others...) {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-d.ended:
				log, _ := os.ReadFile(d.log)
				return fmt.Errorf("a daemon has ended; %s ends with:\n%s", filepath.Base(d.log), tail(log))
			default:
			}
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("waited %v in vain for %s", patience, what)
		}
	}
	return nil
}

// call reports whether a daemon answered a request with JSON.
func call[Reply any](ctx context.Context, method, address string, reply *Reply) bool {
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return false
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK && json.NewDecoder(response.Body).Decode(reply) == nil
}
