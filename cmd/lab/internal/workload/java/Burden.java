package lab;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** The memory that a task's own code takes, as lab.SIDE.held, .spike and .child state it in MiB. */
final class Burden {
  /** Hadoop samples a task's memory every three seconds. */
  private static final long SAMPLED_MILLIS = 3_500;

  private final long startMillis = System.currentTimeMillis();
  private final List<byte[]> held;
  private final int spikeMb;
  private final Process child;

  private Burden(Configuration conf, String side) throws IOException {
    held = allocate(conf.getInt("lab." + side + ".held", 0));
    spikeMb = conf.getInt("lab." + side + ".spike", 0);
    // dd holds its block until someone reads it.
    int childMb = conf.getInt("lab." + side + ".child", 0);
    child =
        childMb == 0
            ? null
            : new ProcessBuilder("dd", "if=/dev/zero", "count=1", "bs=" + childMb + "M").start();
  }

  /** Returns small arrays, as a table of objects would be. */
  private static List<byte[]> allocate(int mb) {
    List<byte[]> pieces = new ArrayList<>();
    while (pieces.size() < mb * 64) {
      pieces.add(new byte[(16 << 10) - 16]);
    }
    return pieces;
  }

  /** Takes the spike and gives it back to the system, too quickly for most samples. */
  private void end() throws InterruptedException {
    if (spikeMb > 0) {
      allocate(spikeMb).clear();
      System.gc();
    }
    if (child != null || !held.isEmpty()) {
      Thread.sleep(Math.max(0, startMillis + SAMPLED_MILLIS - System.currentTimeMillis()));
    }
    if (child != null) {
      child.destroy();
    }
    held.clear();
  }

  /** Ignores its input, and emits lab.records records of lab.width bytes under lab.keys keys. */
  static final class Emit extends Mapper<LongWritable, Text, IntWritable, BytesWritable> {
    @Override
    public void run(Context out) throws IOException, InterruptedException {
      Configuration conf = out.getConfiguration();
      Burden burden = new Burden(conf, "map");
      SplittableRandom random = new SplittableRandom(out.getTaskAttemptID().getTaskID().getId());
      int keys = conf.getInt("lab.keys", 1);
      IntWritable key = new IntWritable();
      BytesWritable value = new BytesWritable(new byte[conf.getInt("lab.width", 8) - 8]);
      for (int left = conf.getInt("lab.records", 0); left > 0; left--) {
        key.set(random.nextInt(keys));
        out.write(key, value);
      }
      burden.end();
    }
  }

  /** Emits about lab.per.line records for each line. They depend on that line alone, so splits do not matter. */
  static final class Expand extends Mapper<LongWritable, Text, IntWritable, BytesWritable> {
    @Override
    public void run(Context out) throws IOException, InterruptedException {
      Configuration conf = out.getConfiguration();
      Burden burden = new Burden(conf, "map");
      int keys = conf.getInt("lab.keys", 1);
      double perLine = conf.getDouble("lab.per.line", 1);
      IntWritable key = new IntWritable();
      BytesWritable value = new BytesWritable(new byte[conf.getInt("lab.width", 8) - 8]);
      while (out.nextKeyValue()) {
        SplittableRandom random = new SplittableRandom(out.getCurrentValue().hashCode());
        for (int left = (int) (perLine + random.nextDouble()); left > 0; left--) {
          key.set(random.nextInt(keys));
          out.write(key, value);
        }
      }
      burden.end();
    }
  }

  /** Writes one key in 64, under a burden. It waits lab.wait.nanos for each key. */
  static final class Sample extends First {
    @Override
    public void run(Context in) throws IOException, InterruptedException {
      Burden burden = new Burden(in.getConfiguration(), "reduce");
      Waiter store = new Waiter();
      int waitNanos = in.getConfiguration().getInt("lab.wait.nanos", 0);
      while (in.nextKey()) {
        store.waitFor(waitNanos);
        if (in.getCurrentKey().get() % 64 == 0) {
          in.write(in.getCurrentKey(), new BytesWritable());
        }
      }
      burden.end();
    }
  }

  /** Keeps one record of each key. */
  static class First extends Reducer<IntWritable, BytesWritable, IntWritable, BytesWritable> {
    @Override
    protected void reduce(IntWritable key, Iterable<BytesWritable> values, Context out)
        throws IOException, InterruptedException {
      out.write(key, values.iterator().next());
    }
  }

  /** Reads its records under a burden, and writes nothing. */
  static final class Drain extends First {
    @Override
    public void run(Context in) throws IOException, InterruptedException {
      Burden burden = new Burden(in.getConfiguration(), "reduce");
      while (in.nextKeyValue()) {
        in.progress();
      }
      burden.end();
    }
  }
}
