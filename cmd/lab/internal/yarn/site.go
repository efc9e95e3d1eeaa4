package yarn

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"spillway/sweep/export"
)

// A Shape is the nodes of a cluster.
type Shape struct {
	Nodes  int `json:"nodes"`
	NodeMB int `json:"node_mb"`
	// OneCoreEach gives each node a core to itself. Otherwise all share the machine's.
	OneCoreEach bool `json:"one_core_each,omitempty"`
	// VmemRatio turns the check of virtual memory on.
	VmemRatio float64 `json:"vmem_ratio,omitempty"`
	// Java8 runs YARN, its containers and the client on the JDK that $JAVA8_HOME names.
	Java8 bool `json:"java8,omitempty"`
}

// The addresses are Hadoop's defaults.
const (
	nameNode        = "http://localhost:9870"
	resourceManager = "http://localhost:8088"
	// HistoryServer is the address of the history server's REST interface.
	HistoryServer    = "http://localhost:19888"
	firstShufflePort = 13562
)

// doneDir is the folder in HDFS to which the history server moves the files of jobs.
const doneDir = "/history"

const logging = `log4j.rootLogger=INFO,console
log4j.appender.console=org.apache.log4j.ConsoleAppender
log4j.appender.console.target=System.err
log4j.appender.console.layout=org.apache.log4j.PatternLayout
log4j.appender.console.layout.ConversionPattern=%d{ISO8601} %p %c{2}: %m%n
`

// Properties pairs up keys and values.
func Properties(keysAndValues ...string) (all []export.Property) {
	for i := 0; i < len(keysAndValues); i += 2 {
		all = append(all, export.Property{Name: keysAndValues[i], Value: keysAndValues[i+1]})
	}
	return all
}

// configure writes the site files, which daemons and clients share.
func (c *Cluster) configure(shape Shape) error {
	classPath := c.path("conf") + "," + c.path("lab.jar") + "," + filepath.Join(c.Home.jars(), "*")
	sites := map[string][]export.Property{
		"core-site.xml": Properties("fs.defaultFS", "hdfs://localhost:8020", "hadoop.tmp.dir", c.path("data")),
		"hdfs-site.xml": Properties("dfs.replication", "1", "dfs.permissions.enabled", "false"),
		"yarn-site.xml": Properties(
			"yarn.resourcemanager.hostname", "localhost",
			"yarn.application.classpath", classPath,
			"yarn.nodemanager.aux-services", "mapreduce_shuffle",
			"yarn.nodemanager.disk-health-checker.enable", "false",
			"yarn.nodemanager.resource.memory-mb", strconv.Itoa(shape.NodeMB),
			// At its default this leaves the limit to cgroups, and without them no container is ever killed.
			"yarn.nodemanager.resource.memory.enforced", "false",
			"yarn.nodemanager.vmem-check-enabled", strconv.FormatBool(shape.VmemRatio > 0)),
		"mapred-site.xml": Properties(
			"mapreduce.framework.name", "yarn",
			"mapreduce.application.classpath", classPath,
			"mapreduce.jobhistory.address", "localhost:10020",
			"mapreduce.jobhistory.done-dir", doneDir,
			"mapreduce.client.completion.pollinterval", "1000"),
		"capacity-scheduler.xml": Properties(
			"yarn.scheduler.capacity.root.queues", "default",
			"yarn.scheduler.capacity.root.default.capacity", "100",
			"yarn.scheduler.capacity.maximum-am-resource-percent", "1"),
	}
	if shape.VmemRatio > 0 {
		sites["yarn-site.xml"] = append(sites["yarn-site.xml"],
			Properties("yarn.nodemanager.vmem-pmem-ratio", fmt.Sprint(shape.VmemRatio))...)
	}
	var errs []error
	for _, empty := range []string{"hdfs", "datanode", "static"} { // Maven's HDFS comes without its web pages
		errs = append(errs, os.MkdirAll(c.path("conf", "webapps", empty), 0o755))
	}
	for name, properties := range sites {
		errs = append(errs, os.WriteFile(c.path("conf", name), []byte(export.Config{Properties: properties}.XML()), 0o644))
	}
	return errors.Join(append(errs, os.WriteFile(c.path("conf", "log4j.properties"), []byte(logging), 0o644))...)
}

// nodeOptions sets one node manager apart from the others.
func (c *Cluster) nodeOptions(node int) []string {
	dir := c.path("node" + strconv.Itoa(node))
	return []string{
		"-Dyarn.nodemanager.hostname=127.0.0." + strconv.Itoa(1+node),
		"-Dmapreduce.shuffle.port=" + strconv.Itoa(firstShufflePort+node),
		"-Dyarn.nodemanager.local-dirs=" + filepath.Join(dir, "local"),
		"-Dyarn.nodemanager.log-dirs=" + filepath.Join(dir, "logs"),
	}
}

// launcher stands in for the hadoop command of a distribution, which Maven's jars lack.
const launcher = `#!/bin/sh
case $1 in
  jar) main=org.apache.hadoop.util.RunJar ;;
  fs) main=org.apache.hadoop.fs.FsShell ;;
  *) main=$1 ;;
esac
shift
# The quick compiler and collector leave the cores to the jobs.
exec "$JAVA_HOME/bin/java" $JAVA_OPENS -Djava.net.preferIPv4Stack=true \
  -Duser.name="$HADOOP_USER_NAME" -Djava.io.tmpdir="$HADOOP_HOME/tmp" -Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
  -cp "$HADOOP_CONF_DIR:$LAB_JAR:$HADOOP_JARS/*" "$main" "$@"
`
