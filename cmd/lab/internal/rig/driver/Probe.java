package lab;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskStatus;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * Measures one task. The local runner reports only a job's totals, but it calls the committer as
 * each task starts and ends. Tasks run one at a time, so all that the JVM does in between is theirs.
 */
final class Probe extends OutputCommitter {
  private static final List<TaskRecord> finished = new ArrayList<>();
  private static int spills;

  private long start;
  private long cpuAtStart;
  private long gcAtStart;

  static List<TaskRecord> finishedTasks() {
    return finished;
  }

  @Override
  public void setupTask(TaskAttemptContext context) {
    System.gc(); // on YARN, a task inherits no garbage
    FileSystem.clearStatistics();
    spills = 0;
    cpuAtStart = cpuMillis();
    gcAtStart = gcMillis();
    start = System.currentTimeMillis();
  }

  @Override
  public boolean needsTaskCommit(TaskAttemptContext context) {
    long finish = System.currentTimeMillis();
    Object reporter = ((org.apache.hadoop.mapred.TaskAttemptContext) context).getProgressible();
    Task task = Internals.field(Task.TaskReporter.class, reporter, "this$0");
    TaskStatus status = Internals.field(Task.class, task, "taskStatus");
    org.apache.hadoop.mapred.Counters live = Internals.field(Task.class, task, "counters");

    Counters counters = new Counters();
    counters.incrAllCounters(new Counters(live));
    counters.findCounter(TaskCounter.CPU_MILLISECONDS).setValue(cpuMillis() - cpuAtStart);
    counters.findCounter(TaskCounter.GC_TIME_MILLIS).setValue(gcMillis() - gcAtStart);
    finished.add(
        new TaskRecord(
            task.getTaskID().getTaskID(),
            start,
            task.isMapTask() ? status.getMapFinishTime() : 0,
            task.isMapTask() ? 0 : status.getShuffleFinishTime(),
            task.isMapTask() ? 0 : status.getSortFinishTime(),
            finish,
            spills,
            counters));
    return false;
  }

  @Override
  public void setupJob(JobContext context) {}

  @Override
  public void commitTask(TaskAttemptContext context) {}

  @Override
  public void abortTask(TaskAttemptContext context) {}

  private static long cpuMillis() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime()
        / 1_000_000;
  }

  private static long gcMillis() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(GarbageCollectorMXBean::getCollectionTime)
        .sum();
  }

  /** Hadoop's own sort buffer, asked for its spill count, which no counter holds. */
  static final class SpillCounter<K, V> extends MapTask.MapOutputBuffer<K, V> {
    @Override
    public void flush() throws IOException, ClassNotFoundException, InterruptedException {
      super.flush();
      spills = Internals.field(MapTask.MapOutputBuffer.class, this, "numSpills");
    }
  }
}
