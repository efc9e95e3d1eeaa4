package lab;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.util.VersionInfo;

/**
 * Runs one job on Hadoop's local runner and leaves report.json in the scratch folder.
 *
 * <pre>Driver NAME PROGRAM INPUT SCRATCH KEEP [KEY=VALUE]...</pre>
 *
 * KEEP is a folder for the job's counters, history and configuration, or empty.
 */
public final class Driver {
  public static void main(String[] args) throws Exception {
    String name = args[0];
    Program program = Program.valueOf(args[1]);
    Path input = Path.of(args[2]);
    Path scratch = Path.of(args[3]);
    String keep = args[4];

    JobConf settings = new JobConf();
    for (String assignment : List.of(args).subList(5, args.length)) {
      String[] pair = assignment.split("=", 2);
      settings.set(pair[0], pair[1], "from command line");
    }
    Job job = Job.getInstance(settings, name);
    program.configure(job);
    // Copied before the job learns of this machine, so there is nothing to scrub.
    Configuration portable = new Configuration(job.getConfiguration());
    attach(job, input, scratch);

    long submitted = System.currentTimeMillis();
    if (!job.waitForCompletion(false)) {
      System.exit(1);
    }
    List<TaskRecord> tasks = Probe.finishedTasks();
    if (!keep.isEmpty()) {
      new JobFiles(portable, submitted, tasks).writeTo(Path.of(keep));
    }
    Files.writeString(scratch.resolve("report.json"), report(tasks));
  }

  /** Points the job at this machine's folders and at the instruments. */
  private static void attach(Job job, Path input, Path scratch) throws Exception {
    Configuration conf = job.getConfiguration();
    conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    conf.set("hadoop.tmp.dir", scratch.toString());
    conf.set("mapreduce.jobtracker.staging.root.dir", scratch.resolve("staging").toString());
    conf.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 50);
    conf.setBoolean(Job.USED_GENERIC_PARSER, true);
    conf.set("fs.file.impl", Disks.Local.class.getName());
    conf.set("fs.hdfs.impl", Disks.Remote.class.getName());
    conf.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, Probe.SpillCounter.class.getName());
    job.setOutputFormatClass(ChecksumOutput.class);

    FileInputFormat.setMinInputSplitSize(job, Long.MAX_VALUE); // one map for each file
    try (Stream<Path> files = Files.list(input)) {
      for (Path file : files.sorted().toList()) {
        FileInputFormat.addInputPath(job, Disks.Remote.pathOf(file));
      }
    }
  }

  private static String report(List<TaskRecord> tasks) {
    return """
        {"hadoop":"%s","java":"%s","output":{"records":%s,"checksum":%s},"maps":[%s],"reducers":[%s]}
        """
        .formatted(
            VersionInfo.getVersion(),
            System.getProperty("java.version"),
            ChecksumOutput.records,
            ChecksumOutput.checksum,
            tasks.stream().filter(TaskRecord::isMap).map(TaskRecord::toJson).collect(joining(",")),
            tasks.stream().filter(t -> !t.isMap()).map(TaskRecord::toJson).collect(joining(",")));
  }
}
