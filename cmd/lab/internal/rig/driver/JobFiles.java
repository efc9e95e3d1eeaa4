package lab;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.jobhistory.EventWriter;
import org.apache.hadoop.mapreduce.jobhistory.HistoryEvent;
import org.apache.hadoop.mapreduce.jobhistory.JobFinishedEvent;
import org.apache.hadoop.mapreduce.jobhistory.JobInitedEvent;
import org.apache.hadoop.mapreduce.jobhistory.JobSubmittedEvent;
import org.apache.hadoop.mapreduce.jobhistory.MapAttemptFinishedEvent;
import org.apache.hadoop.mapreduce.jobhistory.ReduceAttemptFinishedEvent;
import org.apache.hadoop.mapreduce.jobhistory.TaskAttemptStartedEvent;
import org.apache.hadoop.mapreduce.jobhistory.TaskFinishedEvent;
import org.apache.hadoop.mapreduce.jobhistory.TaskStartedEvent;

/** Writes what a cluster would leave of a job. The local runner itself keeps no history. */
record JobFiles(Configuration conf, long submitted, List<TaskRecord> tasks) {
  private static final String HOST = "node1";
  private static final String RACK = "/default-rack";
  private static final String SUCCEEDED = "SUCCEEDED";
  private static final int NODE_PORT = 8041;
  private static final int HTTP_PORT = 8042;
  private static final int SHUFFLE_PORT = 13562;
  private static final String RELEVANT_KEYS =
      "^(mapred|io\\.|dfs\\.blocksize|yarn\\.app\\.mapreduce|yarn\\.scheduler\\.m..imum)";

  void writeTo(Path folder) throws IOException {
    Files.createDirectories(folder);
    Files.writeString(folder.resolve("counters.txt"), jobCounters() + "\n");
    try (Writer out = Files.newBufferedWriter(folder.resolve("job_conf.xml"))) {
      relevantSettings().writeXml(out);
    }
    var history = new FSDataOutputStream(Files.newOutputStream(folder.resolve("job.jhist")), null);
    EventWriter writer = new EventWriter(history, EventWriter.WriteMode.BINARY);
    events().forEach(event -> Internals.write(writer, event));
    writer.close();
  }

  /** Values stay unexpanded, as ${user.name} and its like would name this machine. */
  private Configuration relevantSettings() {
    Configuration relevant = new Configuration(false);
    for (String key : conf.getValByRegex(RELEVANT_KEYS).keySet()) {
      String[] sources = conf.getPropertySources(key);
      relevant.set(key, conf.getRaw(key), sources == null ? null : sources[0]);
    }
    return relevant;
  }

  private List<HistoryEvent> events() {
    JobID job = new JobID(Long.toString(submitted), 1);
    String name = conf.get(MRJobConfig.JOB_NAME);
    List<TaskRecord> maps = tasks.stream().filter(TaskRecord::isMap).toList();
    List<TaskRecord> reducers = tasks.stream().filter(task -> !task.isMap()).toList();
    long launch = tasks.get(0).start();
    long finish = tasks.get(tasks.size() - 1).finish();

    List<HistoryEvent> events = new ArrayList<>();
    events.add(new JobSubmittedEvent(job, name, "lab", submitted, "job.xml", Map.of(), "default"));
    events.add(new JobInitedEvent(job, launch, maps.size(), reducers.size(), "INITED", false));
    tasks.forEach(task -> events.addAll(taskEvents(job, task)));
    events.add(
        new JobFinishedEvent(
            job, finish, maps.size(), reducers.size(), 0, 0, 0, 0,
            sum(maps), sum(reducers), jobCounters()));
    return events;
  }

  private static List<HistoryEvent> taskEvents(JobID job, TaskRecord task) {
    TaskType type = task.id().getTaskType();
    TaskID id = new TaskID(job, type, task.id().getId());
    TaskAttemptID attempt = new TaskAttemptID(id, 0);
    return List.of(
        new TaskStartedEvent(id, task.start(), type, ""),
        new TaskAttemptStartedEvent(
            attempt, type, task.start(), HOST, HTTP_PORT, SHUFFLE_PORT, "NODE_LOCAL", "VIRGIN"),
        task.isMap()
            ? new MapAttemptFinishedEvent(
                attempt, type, SUCCEEDED, task.mapEnd(), task.finish(),
                HOST, NODE_PORT, RACK, "map > sort", task.counters(), null)
            : new ReduceAttemptFinishedEvent(
                attempt, type, SUCCEEDED, task.shuffleEnd(), task.sortEnd(), task.finish(),
                HOST, NODE_PORT, RACK, "reduce > reduce", task.counters(), null),
        new TaskFinishedEvent(id, attempt, task.finish(), type, SUCCEEDED, task.counters()));
  }

  /** The tasks' counters, and those that an application master adds. */
  private Counters jobCounters() {
    Counters total = sum(tasks);
    for (TaskRecord task : tasks) {
      String side = task.isMap() ? "MAPS" : "REDUCES";
      String container = task.isMap() ? MRJobConfig.MAP_MEMORY_MB : MRJobConfig.REDUCE_MEMORY_MB;
      long millis = task.finish() - task.start();
      total.findCounter(JobCounter.valueOf("TOTAL_LAUNCHED_" + side)).increment(1);
      total.findCounter(JobCounter.valueOf("MILLIS_" + side)).increment(millis);
      total.findCounter(JobCounter.valueOf("VCORES_MILLIS_" + side)).increment(millis);
      total
          .findCounter(JobCounter.valueOf("MB_MILLIS_" + side))
          .increment(millis * conf.getInt(container, 0));
    }
    return total;
  }

  private static Counters sum(List<TaskRecord> tasks) {
    Counters total = new Counters();
    tasks.forEach(task -> total.incrAllCounters(task.counters()));
    return total;
  }
}
